// Shows what has just happened. The page is already right before any of this starts.

import { listIn, trace } from "./lights.js";

const FLIGHT_MS = 520;
const STAGGER_MS = 170;
const MOST_FLIGHTS = 4;
const COUNT_MS = 2200;
const TRACE_MS = 1400;
const TRACE_STAYS_MS = 2000;

/** @type {WeakSet<Element>} */
const seen = new WeakSet();
/** @type {WeakMap<Element, string>} */
const figures = new WeakMap();
let over = false;

/** @param {string} selector */
function newcomers(selector) {
  const found = [...document.querySelectorAll(selector)].filter((each) => !seen.has(each));
  for (const each of found) seen.add(each);
  return found;
}

/** @param {Element | null} element */
function middleOf(element) {
  const box = element?.getBoundingClientRect();
  return box?.width ? `${box.left + box.width / 2}px, ${box.top + box.height / 2}px` : "";
}

/**
 * @param {string} kind
 * @param {Keyframe[]} path
 * @param {KeyframeAnimationOptions} timing
 */
function fly(kind, path, timing) {
  const card = document.querySelector(`#spare-cards .${kind}`)?.cloneNode(true);
  if (!(card instanceof HTMLElement)) return;
  card.style.opacity = "0";
  document.getElementById("flights")?.append(card);
  card.animate(path, { easing: "ease-in-out", ...timing }).onfinish = () => card.remove();
}

/**
 * @param {string} middle
 * @param {number} scale
 */
const at = (middle, scale) => `translate(${middle}) translate(-50%, -50%) scale(${scale})`;

/**
 * @param {Element} cue
 * @param {number} delay
 */
function flyToPlayer(cue, delay) {
  const kind = cue.getAttribute("data-card") ?? "";
  const source = document.getElementById(cue.getAttribute("data-from") ?? "");
  const hand = cue.hasAttribute("data-mine") ? document.getElementById(`held-${kind}`) : null;
  const player = document.querySelector(`#seat-${cue.getAttribute("data-seat")} .badge`);
  const [from, to] = [middleOf(source), middleOf(hand ?? player)];
  if (!from || !to) return;
  const path = [
    { transform: at(from, 1), opacity: 1 },
    { transform: at(from, 1.25), opacity: 1, offset: 0.12 },
    { transform: at(to, hand ? 1 : 0.45), opacity: 1, offset: 0.92 },
    { transform: at(to, hand ? 1 : 0.3), opacity: 0 },
  ];
  fly(kind, path, { duration: FLIGHT_MS * (hand ? 0.8 : 1.4), delay });
  if (source?.id.startsWith("slot")) {
    source.animate({ scale: ["0 1", "1 1"] }, { duration: 220, delay, easing: "ease-out" });
  }
}

/** @param {Element} cue A tunnel's cards, which would otherwise never be seen if they add nothing. */
function turnUp(cue) {
  const from = middleOf(document.getElementById("deck"));
  for (const [place, kind] of listIn(cue, "data-turned").entries()) {
    const spot = `${at(from, 1)} translate(${place * 108 - 108}%, -125%)`;
    const path = [
      { transform: `${at(from, 1)} translate(0, 0)`, opacity: 1 },
      { transform: spot, opacity: 1, offset: 0.2 },
      { transform: spot, opacity: 1, offset: 0.9 },
      { transform: spot, opacity: 0 },
    ];
    if (from && kind) fly(kind, path, { duration: 1700, delay: place * 90, easing: "linear" });
  }
}

/** @param {Element} player Their tickets and bonuses come one by one, and the total follows. */
function countUp(player) {
  const total = player.querySelector("[data-total]");
  const gains = [...player.querySelectorAll("[data-points]")];
  if (!total) return;
  /** @param {number} counted */
  const show = (counted) => {
    const rest = gains.slice(counted).map((gain) => Number(gain.getAttribute("data-points")));
    if (over)
      total.textContent = `${rest.reduce((a, b) => a - b, Number(total.getAttribute("data-total")))}`;
  };
  show(0);
  gains.forEach((gain, place) => {
    const delay = (COUNT_MS * (place + 1)) / gains.length;
    const arrival = { opacity: [0, 1], scale: [1.8, 1] };
    gain.animate(arrival, { duration: 200, delay, fill: "backwards" });
    setTimeout(() => show(place + 1), delay);
  });
}

function traceLongestPaths() {
  const paths = [...document.querySelectorAll("[data-trace]")];
  const routes = paths.flatMap((path) => listIn(path, "data-trace"));
  routes.forEach((_, place) => {
    setTimeout(() => trace(routes.slice(0, place + 1)), (TRACE_MS * place) / routes.length);
  });
  setTimeout(() => trace([]), TRACE_MS + TRACE_STAYS_MS);
}

/** @param {boolean} still What is on the page is no news. */
export function playMotion(still) {
  const cues = newcomers("#told p");
  const built = newcomers("#board :is([data-trains], [data-station])");
  const done = newcomers("#tickets .ticket.done");
  const ended = !over && document.querySelector("#players .winner");
  over = Boolean(document.querySelector("#players .winner"));
  const changed = [...document.querySelectorAll("[data-total], .turn h1")].filter((each) => {
    const now = each.getAttribute("data-total") ?? each.parentElement?.getAttribute("data-calls");
    const before = figures.get(each);
    figures.set(each, now ?? "");
    return before !== undefined && before !== (now ?? "");
  });
  if (still || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const flights = cues.filter((cue) => cue.hasAttribute("data-from")).slice(-MOST_FLIGHTS);
  for (const [place, cue] of flights.entries()) flyToPlayer(cue, place * STAGGER_MS);
  for (const cue of cues) turnUp(cue);
  if (cues.some((cue) => cue.hasAttribute("data-wiped"))) {
    document.querySelectorAll("#row [id^=slot]").forEach((slot, place) => {
      slot.animate(
        { scale: ["0 1", "1 1"] },
        { duration: 250, delay: place * 70, fill: "backwards" },
      );
    });
  }
  for (const each of built) each.classList.add("landing");
  for (const each of [...changed, ...done]) {
    each.animate({ scale: [1, each.matches(".ticket") ? 1.04 : 1.15, 1] }, 420);
  }
  if (ended) {
    for (const player of document.querySelectorAll(".player")) countUp(player);
    traceLongestPaths();
  }
}
