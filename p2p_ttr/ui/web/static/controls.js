// Turns clicks, forms and keys into requests. A control says what it asks for in `data-do`.

import { send } from "./socket.js";

/** @type {Record<string, string>} */
const PLACES = { Space: "space", Slash: "/" };
const COMPOSITION_MS = 30;
const DOUBLE_TAP_MS = 400;
let composedAt = -Infinity;
let lastClick = { button: /** @type {Element | null} */ (null), at: 0 };

/**
 * Every request names the decision that the player was looking at, so that a stale one is refused.
 * @param {string} what
 * @param {Record<string, string>} fields
 */
export function ask(what, fields = {}) {
  const asked = document.querySelector("[data-asked]")?.getAttribute("data-asked") ?? "";
  send({ ...fields, asked, do: what });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 */
function fieldsOf(form, submitter) {
  const entries = [...new FormData(form, submitter)];
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

/**
 * A double click's second half would take whatever has just appeared under the pointer.
 * @param {HTMLButtonElement} button
 * @param {MouseEvent} event
 */
function isUnmeantRepeat(button, { detail, timeStamp }) {
  if (!detail || "repeats" in button.dataset) return false;
  if (!button.matches(".take")) return detail > 1;
  // Not every browser counts two taps as a double click. Who goes on tapping wants another card.
  return detail === 2 || (button === lastClick.button && timeStamp - lastClick.at < DOUBLE_TAP_MS);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const button = event.target instanceof Element ? event.target.closest("button[data-do]") : null;
  if (button instanceof HTMLButtonElement && isUnmeantRepeat(button, event)) return;
  lastClick = { button, at: event.timeStamp };
  if (button instanceof HTMLButtonElement) {
    event.preventDefault();
    const fields = button.form ? fieldsOf(button.form) : {};
    ask(button.dataset.do ?? "", { ...fields, value: button.value });
  }
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  event.preventDefault();
  if (event.target instanceof HTMLFormElement) {
    ask(event.target.dataset.do ?? "", fieldsOf(event.target, event.submitter));
    if ("clears" in event.target.dataset) event.target.reset();
  }
}

/**
 * A field with `data-live` tells the peer of each change.
 * @param {Event} event
 */
function onInput({ target }) {
  const field = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  if (field && target.dataset.live) {
    ask(target.dataset.live, {
      ...(target.form ? fieldsOf(target.form) : {}),
      value: target.value,
    });
  }
}

/**
 * `data-key` lists a control's keys. Their places count too, so that they work in any layout.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  // Some browsers send the Enter that ends a composition just after it, as if it were a new one.
  const composed = event.isComposing || event.timeStamp - composedAt < COMPOSITION_MS;
  if (event.key === "Enter" && (composed || event.repeat)) return event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const target = event.target instanceof Element ? event.target : document.body;
  if (target.matches("input:not([type=checkbox], [type=radio]), select, textarea")) {
    if (event.isComposing || event.key !== "Escape") return;
  } else if (target.matches("button, a, summary, input") && ["Enter", " "].includes(event.key)) {
    return;
  }
  const place = /^(?:Key|Digit|Numpad)(.)$/.exec(event.code)?.[1] ?? PLACES[event.code];
  const named = /^[!-~]+$/.test(event.key) && event.key !== "Process";
  for (const key of named ? [event.key, event.code.startsWith("Digit") && place] : [place]) {
    const name = CSS.escape((key || "").toLowerCase());
    const found = name ? [...document.querySelectorAll(`[data-key~="${name}"]`)] : [];
    const control = found.findLast((each) => !each.closest("[hidden], [inert], :disabled"));
    if (control instanceof HTMLElement) {
      event.preventDefault();
      if (control.matches("input[type=text], input[type=search]")) control.focus();
      else control.click();
      return;
    }
  }
}

export function watchControls() {
  document.addEventListener("click", onClick);
  document.addEventListener("submit", onSubmit);
  document.addEventListener("input", onInput);
  document.addEventListener("keydown", onKey);
  document.addEventListener("compositionend", (event) => {
    composedAt = event.timeStamp;
  });
}
