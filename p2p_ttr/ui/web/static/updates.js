// Puts the peer's updates on the page, in order. After each, "updated" is dispatched on the document.

import { markLayout } from "./layout.js";
import { showParts } from "./parts.js";

const LONGEST_WAIT_MS = 150; // a page that is out of sight gets no frames

/** @type {(() => void) | null} */
let rest = null;

function cardsHeld() {
  const counts = [...document.querySelectorAll("#hand .held > b")];
  return counts.reduce((sum, each) => sum + Number(each.textContent), 0);
}

/** @param {string} hand */
function showsNewCard(hand) {
  const before = cardsHeld();
  showParts({ hand }, false);
  return cardsHeld() > before;
}

/**
 * A card that I took gets a frame to itself, since all that follows from it takes several times as
 * long to paint. Until then the page asks as it did before, so nothing unseen can be clicked.
 * @param {Record<string, string | null>} parts
 * @param {boolean} fresh They are all that there is: the socket is new.
 */
export function showUpdate(parts, fresh) {
  rest?.();
  const finish = () => {
    if (rest !== finish) return;
    rest = null;
    showParts(parts, fresh);
    markLayout();
    document.dispatchEvent(new CustomEvent("updated", { detail: { fresh } }));
    if (document.getElementById("review")) import("./review.js");
  };
  rest = finish;
  if (parts.hand && !parts.app && !document.hidden && showsNewCard(parts.hand)) {
    requestAnimationFrame(() => requestAnimationFrame(finish));
    setTimeout(finish, LONGEST_WAIT_MS);
  } else {
    finish();
  }
}
