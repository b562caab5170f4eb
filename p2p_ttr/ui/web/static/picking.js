// Says what is under the mouse on the board, and tells the peer what was clicked or tapped.

import { ask } from "./controls.js";

const FINGER_PX = 22; // half of the smallest target
const SAMPLES = 12;

/** @type {WeakMap<Element, DOMPoint[]>} */
const sampled = new WeakMap();

/** @param {Element} track */
function pointsAlong(track) {
  const line = track.querySelector(".reach");
  if (!sampled.has(track) && line instanceof SVGGeometryElement) {
    const step = line.getTotalLength() / SAMPLES;
    const places = Array.from({ length: SAMPLES + 1 }, (_, place) => place * step);
    sampled.set(
      track,
      places.map((place) => line.getPointAtLength(place)),
    );
  }
  return sampled.get(track) ?? [];
}

/**
 * The nearest first.
 * @param {Element} stage
 * @param {PointerEvent} event
 */
function routesNear(stage, { clientX, clientY }) {
  const toScreen = stage.querySelector("svg")?.getScreenCTM();
  if (!toScreen) return [];
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
  return [...stage.querySelectorAll("[data-route]")]
    .map((track) => ({
      route: track.getAttribute("data-route"),
      away: Math.min(...pointsAlong(track).map((at) => Math.hypot(at.x - x, at.y - y))),
    }))
    .filter(({ away }) => away * toScreen.a <= FINGER_PX)
    .sort((one, other) => one.away - other.away)
    .map(({ route }) => route);
}

/**
 * @param {Element | null} element
 * @param {string} name
 */
const around = (element, name) => element?.closest(`[${name}]`)?.getAttribute(name) ?? "";

/**
 * @param {HTMLElement} stage
 * @returns {(event: PointerEvent) => void} What a tap does.
 */
export function watchPicking(stage) {
  const tip = document.getElementById("tip");
  let told = "";

  /** @param {string} route */
  function tell(route) {
    if (route === told) return;
    told = route;
    const name = route && document.getElementById("route-names")?.children[Number(route)];
    const note = route && document.querySelector(`#route-notes [data-of~="${route}"]`);
    tip?.replaceChildren(...[name, note].flatMap((line) => (line ? [line.cloneNode(true)] : [])));
  }

  stage.addEventListener("pointermove", ({ target, pointerType, buttons, clientX, clientY }) => {
    const hovers = pointerType === "mouse" && !buttons && target instanceof Element;
    tell(hovers ? around(target, "data-route") : "");
    if (!tip || !told) return;
    const { left, top, width, height } = stage.getBoundingClientRect();
    const x = Math.max(0, Math.min(clientX - left + 14, width - tip.offsetWidth));
    const below = clientY - top + 22;
    const y = below + tip.offsetHeight < height ? below : below - tip.offsetHeight - 40;
    tip.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  });
  stage.addEventListener("pointerleave", () => tell(""));
  document.addEventListener("updated", () => tell(""));

  return (event) => {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const near = event.pointerType === "mouse" ? [] : routesNear(stage, event);
    const routes = [around(under, "data-route"), ...near].join(" ");
    ask("pick", { routes, city: around(under, "data-city") });
  };
}
