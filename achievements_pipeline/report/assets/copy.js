// The buttons that copy a card's snippet. Where the clipboard is out of reach, they select the text.
"use strict";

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
