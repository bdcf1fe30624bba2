// The buttons that copy a card's snippet. Where the clipboard is out of reach, they select the text.
"use strict";

// With no address in the settings, the page knows its own, unless it is opened from disk.
const placeholder = document.querySelector(".placeholder");
if (placeholder && location.protocol.startsWith("http")) {
  const site = new URL("..", location.origin + location.pathname).href;
  const safe = site.replace(/[()']/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  for (const code of document.querySelectorAll(".snippet code")) {
    code.textContent = code.textContent.replaceAll("SITE/", () => safe);
  }
  const linkedIn = document.querySelector(".linkedin");
  if (linkedIn) linkedIn.href += `&certUrl=${encodeURIComponent(location.origin + location.pathname)}`;
  placeholder.remove();
}

for (const snippet of document.querySelectorAll(".snippet")) {
  const button = snippet.querySelector("button");
  const code = snippet.querySelector("code");
  button.hidden = false;
  button.addEventListener("blur", () => (button.textContent = "Copy"));
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      button.textContent = "Selected";
    }
  });
}
