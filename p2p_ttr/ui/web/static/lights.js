// Gives the board's routes and cities their classes: those that the peer names, and "lit" for
// whatever the player points at.

const CLASSES = ["payable", "closed", "taken", "recent", "hinted", "selected", "lit"];

/**
 * @typedef {object} Classes
 * @property {Record<string, number[]>} routes
 * @property {Record<string, string[]>} cities
 * @property {string} board Which routes fade, if any.
 */

/** @type {Element | null} */
let hovered = null;
/** @type {string[]} */
let traced = [];

/**
 * @param {Element} element
 * @param {string} name
 */
export const listIn = (element, name) => element.getAttribute(name)?.split(" ") ?? [];

/** What is under the mouse, else what has the keyboard, else all that is pressed or ticked. */
function sources() {
  if (hovered?.isConnected) return { all: [hovered], dim: !hovered.hasAttribute("data-gently") };
  const focused = document.querySelector("[data-lights]:is(:focus-visible, :has(:focus-visible))");
  const pressed = document.querySelector("[data-lights][aria-pressed=true]");
  const one = focused ?? pressed;
  if (one) return { all: [one], dim: one.matches("button") };
  return { all: [...document.querySelectorAll("[data-lights]:has(:checked)")], dim: false };
}

export function lightBoard() {
  const board = document.querySelector("#board > svg");
  const text = document.getElementById("board-classes")?.textContent;
  if (!board || !text) return;
  /** @type {Classes} */
  const { routes, cities, board: fading } = JSON.parse(text);
  const { all, dim } = traced.length ? { all: [], dim: true } : sources();
  const lit = [...traced, ...all.flatMap((each) => listIn(each, "data-lights"))];
  routes.lit = lit.filter(Boolean).map(Number);
  const trains = [...board.querySelectorAll("[data-trains]")];
  routes.taken = trains.map((each) => Number(each.getAttribute("data-trains")));
  cities.lit = all.flatMap((each) => JSON.parse(each.getAttribute("data-lights-cities") ?? "[]"));
  for (const each of board.querySelectorAll("[data-route], [data-trains], [data-city]")) {
    const city = each.getAttribute("data-city");
    const route = Number(each.getAttribute("data-route") ?? each.getAttribute("data-trains"));
    for (const name of CLASSES) {
      const on = city === null ? routes[name]?.includes(route) : cities[name]?.includes(city);
      each.classList.toggle(name, Boolean(on));
    }
  }
  board.classList.toggle("dimmed", dim && routes.lit.length + cities.lit.length > 0);
  for (const name of ["by-owner", "by-price"]) board.classList.toggle(name, name === fading);
}

/** @param {string[]} routes They are lit in place of all else; none ends that. */
export function trace(routes) {
  traced = routes;
  lightBoard();
}

export function watchPointing() {
  // Not "pointerover", which also comes when something new appears under a resting mouse.
  document.addEventListener("pointermove", ({ target, pointerType }) => {
    const over = pointerType === "mouse" && target instanceof Element;
    const now = over ? target.closest("[data-lights]") : null;
    if (now !== hovered) {
      hovered = now;
      trace([]);
    }
  });
  const forget = () => {
    hovered = null;
    lightBoard();
  };
  document.documentElement.addEventListener("pointerleave", forget);
  document.addEventListener("keydown", forget);
  document.addEventListener("focusin", lightBoard);
  document.addEventListener("focusout", lightBoard);
}
