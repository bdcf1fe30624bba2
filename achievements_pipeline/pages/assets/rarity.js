// Says on an award's page how many hold its rank. `rarity` comes from holders.js.
"use strict";

const line = document.querySelector(".rarity");
const holders = rarity.holders[line.dataset.badge]?.[line.dataset.rank];
if (holders) {
  const [some, all] = [holders, rarity.members].map((number) => number.toLocaleString("en"));
  line.textContent = `Held by ${some} of ${all} ${rarity.members === 1 ? "member" : "members"}`;
}
