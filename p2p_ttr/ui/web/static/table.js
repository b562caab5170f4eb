// Brings the table to life whenever an update has put one on the page.

import { chime, unlockSound } from "./chime.js";
import { lightBoard, watchPointing } from "./lights.js";
import { playMotion } from "./motion.js";
import { watchPicking } from "./picking.js";
import { moveFocus, watchKeys } from "./table-keys.js";
import { fitBoard, reveal, watchGestures } from "./zoom.js";

const NOTICE_MS = 6000;
const LATE_CLICK_MS = 900;

/** @type {HTMLElement | null} */
let stage = null;
/** @type {Element | null} */
let notice = null;
/** @type {Element | null} */
let curtain = null;
let calls = 0;
let selection = "";
/** @type {Element | null} */
let search = null;

/** @param {boolean} fresh The page has just connected, so nothing that it shows is news. */
function onUpdate(fresh) {
  const shown = document.getElementById("stage");
  const first = fresh || shown !== stage;
  if (shown !== stage) {
    stage = shown;
    fitBoard();
    if (stage) watchGestures(stage, watchPicking(stage));
  }
  expireNotice();
  if (!stage) return;
  holdCurtain();
  ringForTip();
  moveFocus();
  lightBoard();
  playMotion(first);
  followSelection(stage);
  const called = Number(document.querySelector("[data-calls]")?.getAttribute("data-calls") ?? 0);
  if (called > calls && !first) chime();
  calls = called;
}

/**
 * A list that has just opened has chosen for the player, who may rather pick from the whole board.
 * @param {HTMLElement} stage
 */
function followSelection(stage) {
  const pinned = document.querySelector("[data-lights][aria-pressed=true]");
  const selected = [...stage.querySelectorAll(pinned ? ".lit" : ".selected")];
  const names =
    pinned?.getAttribute("value") ??
    selected.map((each) => each.getAttribute("data-route") ?? each.textContent).join();
  const field = document.querySelector("#choice #search");
  if (field !== search && field instanceof HTMLInputElement && !field.value) reveal([]);
  else if (names !== selection) reveal(selected);
  selection = names;
  search = field;
}

/** It may fall by itself, and a click that was meant to hide one hand must not show the next. */
function holdCurtain() {
  const button = document.querySelector(".curtain button");
  if (button instanceof HTMLElement && button !== curtain) {
    Object.assign(button.style, { pointerEvents: "none", opacity: 0.6 });
    setTimeout(() => button.removeAttribute("style"), LATE_CLICK_MS);
  }
  curtain = button;
}

/** A tip gives the selector of what it is about. */
function ringForTip() {
  const wanted = document.querySelector("[data-points-at]")?.getAttribute("data-points-at");
  for (const each of document.querySelectorAll(".pointed-at")) each.classList.remove("pointed-at");
  for (const each of wanted ? document.querySelectorAll(wanted) : []) {
    each.classList.add("pointed-at");
  }
}

/** It lies over the page. */
function expireNotice() {
  const now = document.querySelector("#notice p");
  if (now instanceof HTMLElement && now !== notice) {
    setTimeout(() => now.style.setProperty("visibility", "hidden"), NOTICE_MS);
  }
  notice = now;
}

export function watchTable() {
  document.addEventListener("updated", (event) => {
    onUpdate(event instanceof CustomEvent && event.detail.fresh);
  });
  watchPointing();
  watchKeys();
  unlockSound();
}
