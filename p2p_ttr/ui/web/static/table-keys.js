// The keys that are no control's own, and where the focus goes when a choice opens.

import { ask } from "./controls.js";
import { pan } from "./zoom.js";

const PAN_PX = 80;
const TYPE_AHEAD_MS = 1500;
const CHOSEN = ":is(.site, .payment):has(:checked), .sheet-tabs [aria-pressed=true]";
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {WeakSet<Element>} */
const focused = new WeakSet();
/** @type {WeakSet<Element>} */
let inView = new WeakSet();
/** Typed after "c" or "s", before their field has come. It must not be taken for moves. */
let ahead = { text: "", until: 0 };
/** @type {Element | null} It gets the focus back when what it opened has closed. */
let opener = null;

/** Each new choice or sheet gets the focus once, unless the player is chatting. */
export function moveFocus() {
  const target = document.querySelector("#table [data-focus]");
  if (target instanceof HTMLElement && !focused.has(target)) {
    focused.add(target);
    const typedAhead = performance.now() < ahead.until;
    const raisesKeyboard = target.id === "search" && matchMedia("(pointer: coarse)").matches;
    const chatting = document.activeElement?.closest(".chat-form");
    if (document.activeElement?.matches("button:focus-visible:not(.side *)")) {
      opener = document.activeElement;
    }
    if (!chatting && (typedAhead || !raisesKeyboard)) target.focus({ preventScroll: true });
    if (typedAhead && ahead.text && target instanceof HTMLInputElement) {
      target.value = ahead.text;
      target.dispatchEvent(new Event("input", { bubbles: true }));
    }
    ahead.until = 0;
  } else if (!target && opener instanceof HTMLElement) {
    if (document.activeElement === document.body) opener.focus();
    opener = null;
  }
  const chosen = [...document.querySelectorAll(CHOSEN)];
  for (const each of chosen) {
    if (!inView.has(each)) each.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  inView = new WeakSet(chosen);
}

/**
 * @param {[number, number]} arrow
 * @param {Element} target
 * @returns {boolean} Whether it was used.
 */
function onArrow([x, y], target) {
  const value = x + y < 0 ? "back" : "on";
  const offered = [...document.querySelectorAll(".offer input")];
  if (document.querySelector(".building, .choice.tunnel")) {
    ask(x ? "step_pay" : "step_site", { value });
    if (target.matches("[type=radio]")) document.getElementById("confirm")?.focus();
  } else if (offered.length) {
    const next = offered.at((offered.indexOf(target) + x + y) % offered.length);
    if (next instanceof HTMLElement) next.focus();
  } else if (document.getElementById("tool-claim") && !document.querySelector(".choice")) {
    ask("claim");
  } else {
    return false;
  }
  return true;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  if (!(target instanceof Element && document.getElementById("table"))) return;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const arrow = ARROWS[key];
  if (target instanceof HTMLElement && target.closest(".chat-form")) {
    if (key !== "Escape") return;
    target.blur();
  } else if (performance.now() < ahead.until && key.length === 1) {
    ahead.text += key;
  } else if (arrow && event.shiftKey && target.id !== "search") {
    pan(-arrow[0] * PAN_PX, -arrow[1] * PAN_PX);
  } else if (!arrow || target.closest(".sheet, #lately") || !onArrow(arrow, target)) {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (button?.matches("#tool-claim, #tool-station") && !event.isTrusted) {
    ahead = { text: "", until: performance.now() + TYPE_AHEAD_MS };
  }
}

export function watchKeys() {
  document.addEventListener("keydown", onKey, { capture: true });
  document.addEventListener("click", onClick, { capture: true });
  // A replay's slider would keep the keys, and stop following the game.
  document.addEventListener("pointerup", ({ target }) => {
    if (target instanceof HTMLElement && target.matches(".controls input")) target.blur();
  });
}
