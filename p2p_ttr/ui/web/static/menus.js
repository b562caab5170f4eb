// What the screens before a game need at once: the theme, the focus, and a chime for a guest.

import { chime } from "./chime.js";

/** @type {Element | null} */
let menu = null;
/** @type {Element | null} */
let order = null;
let guests = 0;
let painted = "";

function followLooks() {
  const looks = document.querySelector("#looks i");
  if (!(looks instanceof HTMLElement)) return;
  const { dark = "", ...chosen } = looks.dataset;
  Object.assign(document.documentElement.dataset, chosen);
  const link = document.getElementById("dark");
  if (link instanceof HTMLLinkElement && link.media !== dark) link.media = dark;
  // Some text comes with the page itself, and a reload loses nothing.
  if (looks.lang !== document.documentElement.lang) location.reload();
}

/** The policy allows no style in the markup, so the seats get their colours from here. */
function paintSeats() {
  const colours = document.querySelector("[data-colours]")?.getAttribute("data-colours");
  if (!colours || colours === painted) return;
  painted = colours;
  colours.split(" ").forEach((colour, seat) => {
    const { style } = document.documentElement;
    style.setProperty(`--seat-${seat}`, `var(--train-${colour})`);
    style.setProperty(`--seat-${seat}-ink`, `var(--train-${colour}-ink)`);
  });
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
    paintSeats();
    moveFocus();
    greetGuests(event instanceof CustomEvent && event.detail.fresh);
  });
}
