// Pinch, pan and fit. The browser keeps each layer as a picture, and moves that without drawing it.
// Once a zoom rests, the scale passes to the SVG inside, which is then drawn sharp again.

import { placeZoomButtons } from "./zoom-buttons.js";

const TAP_PX = 8;
const WIDEST_PX = 2600; // of the board, when zoomed in fully
const REST_MS = 180;
const BUTTON_FACTOR = 1.6;
const READABLE = 0.62; // pixels for each unit of the picture
const MARGIN_PX = 6;

const view = { x: 0, y: 0, scale: 1 };
/** @type {typeof view | null} What the player had, before a choice moved the board. */
let ownView = null;
let size = { width: 0, height: 0 }; // of the stage; asking it in mid-gesture would restyle the page
let drawnScale = 1;
let resting = 0;

const layers = () => ["ground", "board"].flatMap((id) => document.getElementById(id) ?? []);

function place() {
  const stage = document.getElementById("stage");
  if (!stage) return;
  view.x = Math.min(0, Math.max(view.x, size.width * (1 - view.scale)));
  view.y = Math.min(0, Math.max(view.y, size.height * (1 - view.scale)));
  // Between two pixels, the picture would blur.
  const [x, y] = [view.x, view.y].map((at) => Math.ceil(at * devicePixelRatio) / devicePixelRatio);
  for (const layer of layers()) {
    layer.style.transform = `translate(${x}px, ${y}px) scale(${view.scale / drawnScale})`;
  }
  stage.classList.toggle("zoomed", view.scale > 1);
}

function show() {
  const stage = document.getElementById("stage");
  if (!stage) return;
  clearTimeout(resting);
  size = { width: stage.clientWidth, height: stage.clientHeight };
  drawnScale = view.scale;
  for (const layer of layers()) {
    layer.querySelector("svg")?.style.setProperty("transform", `scale(${drawnScale})`);
  }
  stage.classList.remove("moving");
  place();
}

function showMoving() {
  clearTimeout(resting);
  resting = setTimeout(show, REST_MS);
  document.getElementById("stage")?.classList.add("moving");
  place();
}

/**
 * @param {HTMLElement} stage
 * @param {number} factor
 * @param {{x: number, y: number}} [about] On the screen; by default the middle.
 */
function zoom(stage, factor, about) {
  const { left, top, width, height } = stage.getBoundingClientRect();
  const [x, y] = about ? [about.x - left, about.y - top] : [width / 2, height / 2];
  const scale = Math.max(1, Math.min(view.scale * factor, Math.max(3, WIDEST_PX / width)));
  view.x = x - ((x - view.x) * scale) / view.scale;
  view.y = y - ((y - view.y) * scale) / view.scale;
  view.scale = scale;
}

export function fitBoard() {
  view.scale = 1;
  ownView = null;
  show();
}

/**
 * @param {number} x
 * @param {number} y
 */
export function pan(x, y) {
  view.x += x;
  view.y += y;
  ownView = null;
  showMoving();
}

/**
 * Brings them into sight, large enough to be read. With none, the player's own view comes back.
 * @param {Element[]} elements
 */
export function reveal(elements) {
  const stage = document.getElementById("stage");
  if (!stage) return;
  if (!elements.length) {
    Object.assign(view, ownView);
    ownView = null;
    return show();
  }
  show();
  const frame = stage.getBoundingClientRect();
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const left = Math.min(...boxes.map((box) => box.left)) - MARGIN_PX;
  const right = Math.max(...boxes.map((box) => box.right)) + MARGIN_PX;
  const top = Math.min(...boxes.map((box) => box.top)) - MARGIN_PX;
  const bottom = Math.max(...boxes.map((box) => box.bottom)) + MARGIN_PX;
  const small = READABLE / (stage.querySelector("svg")?.getScreenCTM()?.a ?? 1);
  const room = Math.min(frame.width / (right - left), frame.height / (bottom - top));
  const hidden =
    left < frame.left || right > frame.right || top < frame.top || bottom > frame.bottom;
  if (!hidden && small < BUTTON_FACTOR) return;
  ownView ??= { ...view };
  view.x += (frame.left + frame.right - left - right) / 2;
  view.y += (frame.top + frame.bottom - top - bottom) / 2;
  zoom(
    stage,
    Math.min(small < BUTTON_FACTOR ? 1 : small, room < 1 ? room : Math.max(1, room * 0.9)),
  );
  show();
}

/**
 * @param {HTMLElement} stage
 * @param {(event: PointerEvent) => void} onTap
 */
export function watchGestures(stage, onTap) {
  /** @type {Map<number, {x: number, y: number}>} */
  const fingers = new Map();
  let travelled = 0;

  function grip() {
    const [one, other = one] = fingers.values();
    const span = Math.hypot(one.x - other.x, one.y - other.y);
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, span };
  }

  stage.addEventListener("pointerdown", (event) => {
    if (event.button || (event.target instanceof Element && event.target.closest("button"))) return;
    if (event.isPrimary) fingers.clear();
    travelled = fingers.size ? Infinity : 0;
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    stage.setPointerCapture(event.pointerId);
    if (event.pointerType !== "mouse") return;
    // Else each step of a drag searches the board for text to select.
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  stage.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = grip();
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const now = grip();
    travelled += Math.hypot(now.x - before.x, now.y - before.y);
    if (travelled <= TAP_PX) return;
    if (before.span) zoom(stage, now.span / before.span, before);
    pan(now.x - before.x, now.y - before.y);
  });
  stage.addEventListener("pointerup", (event) => {
    if (!fingers.delete(event.pointerId) || travelled > TAP_PX) return;
    show();
    onTap(event);
  });
  stage.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  // Else Chromium takes a quick drag for a fling, and spends the next tap on stopping that.
  stage.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), {
    passive: false,
  });
  // The choice that a tap opens may appear under the finger, and must not get its click.
  stage.addEventListener("touchend", (event) => {
    const onButton = event.target instanceof Element && event.target.closest("button");
    if (!onButton && event.cancelable) event.preventDefault();
  });
  stage.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    zoom(stage, Math.exp(-Math.max(-150, Math.min(150, pixels)) / 400), event);
    pan(-event.deltaX, 0);
  });
  stage.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-zoom]");
    if (!button) return;
    const how = button.getAttribute("data-zoom");
    zoom(stage, how === "in" ? BUTTON_FACTOR : how === "out" ? 1 / BUTTON_FACTOR : 0);
    ownView = null;
    show();
  });
  new ResizeObserver(() => {
    show();
    placeZoomButtons(stage);
  }).observe(stage);
}
