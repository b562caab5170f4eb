// What the laptop's own page does at once about phones: it rings for a knock, and gives the focus.

import { chime } from "./chime.js";

let lastKnock = 0;

/** Knocks are numbered upwards. */
function noticeKnocks() {
  const shown = [...document.querySelectorAll("[data-knock]")];
  const latest = Math.max(0, ...shown.map((each) => Number(each.getAttribute("data-knock"))));
  if (latest > lastKnock) chime();
  lastKnock = latest && Math.max(latest, lastKnock);
}

/** The phones' panel lies over the page, and takes its keys. */
function holdPanel() {
  const close = document.getElementById("close-phones");
  const app = document.getElementById("app");
  if (app && app.hasAttribute("data-covered") !== Boolean(close)) {
    app.toggleAttribute("data-covered", Boolean(close));
    app.toggleAttribute("inert", Boolean(close));
    close?.focus();
  }
}

export function watchKnocks() {
  document.addEventListener("updated", () => {
    holdPanel();
    noticeKnocks();
  });
}
