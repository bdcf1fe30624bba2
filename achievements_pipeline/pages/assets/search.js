// The front page's search. `searchIndex` comes from members.js. Names only ever become text nodes.
"use strict";

const MOST_SHOWN = 12;
const form = document.querySelector(".search");
const field = form.querySelector("input");
const summary = form.querySelector("[role=status]");
const results = form.querySelector("ul");
const showAll = form.querySelector("button");
const start = form.querySelector(".start");

function fold(text) {
  const spelt = Array.from(text.normalize().toLowerCase(), (c) => searchIndex.spellings[c] ?? c).join("");
  const plain = spelt.normalize("NFKD").toLowerCase().replace(/[\p{M}'`’]/gu, "");
  return plain.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

const members = searchIndex.members.map(([id, name, rank, badge, apart, ...spellings]) => (
  { id, name, rank, badge, apart, key: fold(name), others: spellings.map(fold) }
));

function find(query) {
  const words = query.split(" ");
  const closeness = ({ key }) => (key === query) + ` ${key}`.includes(` ${query}`);
  const found = members.filter(({ key, others }) => [key, ...others].some((each) => words.every((word) => each.includes(word))));
  return found.sort((a, b) => closeness(b) - closeness(a));
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function result({ id, name, rank, badge, apart }) {
  const who = element("span", {}, element("bdi", {}, name), ...(apart ? [" ", element("small", {}, apart)] : []));
  const link = element("a", { href: `members/${id}.html` }, who);
  if (rank) {
    const medal = element("img", { src: `assets/${rank}.svg`, alt: rank, width: 22, height: 22 });
    link.append(element("small", {}, badge, medal));
  }
  return element("li", {}, link);
}

function show(most = MOST_SHOWN) {
  const query = fold(field.value);
  const found = query ? find(query) : [];
  const count = found.length === 1 ? "1 member" : `${found.length.toLocaleString("en")} members`;
  const cut = found.length > most ? `; these are the first ${MOST_SHOWN}` : "";
  results.replaceChildren(...found.slice(0, most).map(result));
  showAll.hidden = !cut;
  summary.textContent = !query ? "" : found.length ? `${count} found${cut}.` : "No member has that name.";
  start.hidden = !query || found.length > 0;
}

field.addEventListener("input", () => show());
showAll.addEventListener("click", () => {
  show(Infinity);
  results.querySelectorAll("a")[MOST_SHOWN].focus();
});
// Going back to the page restores neither the field's text nor the results.
form.addEventListener("click", () => history.replaceState({ ...history.state, query: field.value, most: results.children.length }, ""));
field.value = history.state?.query ?? "";
show(Math.max(history.state?.most ?? 0, MOST_SHOWN));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  results.querySelector("a")?.click();
});
form.addEventListener("keydown", (event) => {
  const stops = [field, ...results.querySelectorAll("a"), showAll];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  } else if (event.key === "Escape") {
    field.value = "";
    field.focus();
    show();
  }
});
form.hidden = false;
