// What the screens before a game need at once: the theme, the focus, and a chime for a guest.

import { chime } from "./chime.js";

/** @type {Element | null} */
let menu = null;
/** @type {Element | null} */
let order = null;
let guests = 0;

function followLooks() {
  const looks = document.querySelector("#looks i");
  if (!(looks instanceof HTMLElement)) return;
  Object.assign(document.documentElement.dataset, looks.dataset);
  // Some text comes with the page itself, and a reload loses nothing.
  if (looks.lang !== document.documentElement.lang) location.reload();
}

/** A new screen starts at its heading, unless the peer points at something. */
function moveFocus() {
  const shown = document.querySelector(".menu");
  const ordered = shown?.querySelector("[data-target]") ?? null;
  if (shown && shown !== menu) {
    window.scrollTo(0, 0);
    shown.querySelector("h1")?.focus({ preventScroll: true });
  }
  if (ordered && ordered !== order) {
    document.getElementById(ordered.getAttribute("data-target") ?? "")?.focus();
  }
  menu = shown;
  order = ordered;
}

/** @param {boolean} fresh */
function greetGuests(fresh) {
  const now = Number(document.querySelector("[data-guests]")?.getAttribute("data-guests") ?? 0);
  if (now > guests && !fresh) chime();
  guests = now;
}

export function watchMenus() {
  document.addEventListener("updated", (event) => {
    followLooks();
    moveFocus();
    greetGuests(event instanceof CustomEvent && event.detail.fresh);
  });
}
