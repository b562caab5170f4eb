// Shows one moment of a review. It imports nothing, since the file to share holds it too.
//
// `data-when` lists the moments at which an element shows, and `data-note` names the key moment
// that it belongs to. `data-goes` leads to either.

const POINTED = ["lit", "played", "better"];
const [TOO_SMALL, READABLE] = [0.38, 0.5]; // pixels for each unit of the picture
const TOUR_MS = 9000;
const MARGIN = 30; // units, round what is pointed out
/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "on",
  ArrowUp: "note-back",
  ArrowDown: "note-on",
  Home: "start",
  End: "end",
};

/** @type {Element | null} */
let review = null;
let moment = 0;
let note = "";
let steered = false; // until then, the review shows what matters most so far
let toured = false;
let whole = false; // the reader wants all of a small board

/** @param {string} selector */
const all = (selector) => [...document.querySelectorAll(`#review ${selector}`)];

/** @param {Element | undefined} each */
const keyOf = (each) => each?.getAttribute("data-note") ?? "";

/** @param {Element} each */
const momentOf = (each) => Number(each.getAttribute("data-moment"));

/** @param {Element} each */
const spellsOf = (each) =>
  (each.getAttribute("data-when") ?? "").split(" ").map((spell) => spell.split("-").map(Number));

const lastMoment = () => Number(all("#review-slider")[0]?.getAttribute("max"));

/** @param {string | number} place A key moment's name, or a move's number. */
function choose(place) {
  const notes = all("[data-moment]");
  const named = notes.find((each) => keyOf(each) === place);
  moment = named ? momentOf(named) : Math.max(0, Math.min(lastMoment(), Number(place) || 0));
  const passing = typeof place === "number" && moment < lastMoment();
  note = keyOf(named ?? notes.find((each) => passing && momentOf(each) === moment));
}

/** @param {string | number} place */
function go(place) {
  choose(place);
  steered = true;
  whole = false;
  show();
}

/** @param {string} way */
function step(way) {
  const notes = all("[data-moment]");
  const here = notes.findIndex((each) => keyOf(each) === note);
  const edge = moment < lastMoment() ? moment : Infinity; // the final score comes after them all
  const before = notes.findLast((each, n) => (note ? n < here : momentOf(each) < edge));
  const after = notes.find((each, n) => (note ? n > here : momentOf(each) >= edge));
  /** @type {Record<string, string | number>} */
  const places = {
    back: moment - 1,
    on: moment + 1,
    "note-back": keyOf(before) || "0",
    "note-on": keyOf(after) || `${lastMoment()}`,
    start: 0,
    end: lastMoment(),
  };
  go(places[way]);
}

function show() {
  for (const each of all("[data-when]")) {
    const now = spellsOf(each).some(([first, last]) => first <= moment && moment <= last);
    each.toggleAttribute("hidden", !now);
  }
  for (const each of all("[data-note]")) each.toggleAttribute("hidden", keyOf(each) !== note);
  for (const each of all("[data-goes]")) {
    each.setAttribute("aria-current", `${each.getAttribute("data-goes") === note}`);
  }
  const [slider] = all("#review-slider");
  if (slider instanceof HTMLInputElement) {
    slider.value = `${moment}`;
    const chances = all("#chances-now li :is(bdi, b):not([hidden])");
    const said = [moment, ...chances.map((each) => each.textContent)];
    slider.setAttribute("aria-valuetext", said.join(" "));
  }
  for (const end of ["x1", "x2"]) {
    all("#review-cursor")[0]?.setAttribute(end, `${(100 * moment) / lastMoment()}%`);
  }
  showBoard();
}

function showBoard() {
  const [board] = all(".board");
  if (!(board instanceof SVGSVGElement)) return;
  const [words] = all("[data-board]:not([hidden])");
  /** @type {Record<string, (string | number)[] | undefined>} */
  const pointed = JSON.parse(words?.getAttribute("data-board") ?? "{}");
  const built = all("#trains [data-when]:not([hidden])");
  const taken = built.map((each) => each.firstElementChild?.getAttribute("data-trains"));
  const closed = built.flatMap((each) => each.getAttribute("data-closes")?.split(" ") ?? []);
  for (const each of built) {
    each.firstElementChild?.classList.toggle("recent", spellsOf(each)[0][0] === moment);
  }
  for (const each of board.querySelectorAll("[data-route], [data-trains], [data-city]")) {
    const route = each.getAttribute("data-route");
    const id = each.getAttribute("data-city") ?? Number(route ?? each.getAttribute("data-trains"));
    const [lit, ...moves] = POINTED.map((name) => Boolean(pointed[name]?.includes(id)));
    each.classList.toggle("lit", lit || moves.includes(true));
    for (const [n, on] of moves.entries()) each.classList.toggle(POINTED[n + 1], on);
    if (route === null) continue;
    each.classList.toggle("taken", taken.includes(route));
    each.classList.toggle("closed", closed.includes(route));
  }
  board.classList.toggle("pointing", all(".board .lit").length > 0);
  frame(board);
}

/**
 * Where the whole board is too small to read, it closes in on what is pointed out.
 * @param {SVGSVGElement} board
 */
function frame(board) {
  board.dataset.whole ??= board.getAttribute("viewBox") ?? "";
  board.setAttribute("viewBox", board.dataset.whole);
  const scale = board.getScreenCTM()?.a ?? 1;
  const boxes = all(".board :is(.lit, .label-flag):not([hidden] *)").flatMap((each) =>
    each instanceof SVGGraphicsElement ? [each.getBBox()] : [],
  );
  if (whole || scale >= TOO_SMALL || !boxes.length) return;
  const [left, top, width, height] = board.dataset.whole.split(" ").map(Number);
  const xs = boxes.flatMap((box) => [box.x - MARGIN, box.x + box.width + MARGIN]);
  const ys = boxes.flatMap((box) => [box.y - MARGIN, box.y + box.height + MARGIN]);
  /** @param {number[]} ends */
  const span = (ends) => Math.max(...ends) - Math.min(...ends);
  const share = Math.min(1, Math.max(scale / READABLE, span(xs) / width, span(ys) / height));
  /** @type {(ends: number[], least: number, size: number) => number} */
  const start = (ends, least, size) => {
    const wanted = Math.min(...ends) + (span(ends) - size * share) / 2;
    return Math.max(least, Math.min(wanted, least + size * (1 - share)));
  };
  const box = [start(xs, left, width), start(ys, top, height), width * share, height * share];
  board.setAttribute("viewBox", box.join(" "));
}

function onUpdate() {
  const now = document.getElementById("review");
  if (now !== review) {
    review = now;
    steered = toured = false;
    now?.querySelector("h1")?.focus();
  }
  const opening = all("[data-opens]")[0]?.getAttribute("data-opens");
  if (!opening) return;
  if (!(steered || toured)) choose(opening);
  show();
}

/** Nobody has a hand on a table screen, so it goes round the curve's marks until somebody does. */
function tour() {
  const marks = all(".plot-mark").map((each) => each.getAttribute("data-goes") ?? "");
  if (steered || !marks.length) return;
  toured = true;
  choose(marks[(marks.indexOf(note) + 1) % marks.length]);
  show();
}

/** @param {MouseEvent} event */
function onClick({ target }) {
  if (!(review && target instanceof Element)) return;
  const way = target.closest("[data-steps]")?.getAttribute("data-steps");
  const place = target.closest("button[data-goes]")?.getAttribute("data-goes");
  if (way) {
    step(way);
  } else if (place) {
    go(place);
    for (const id of ["review-scene", "review-board"]) {
      document.getElementById(id)?.scrollIntoView({ block: "nearest" });
    }
  } else if (target.closest("#review-board")) {
    whole = !whole;
    showBoard();
  }
}

/** @param {PointerEvent} event A press on the plot, or a drag along it. */
function onPoint({ target, type, buttons, clientX }) {
  const plot = target instanceof Element && buttons === 1 ? target.closest("#plot") : null;
  const box = plot?.querySelector(".grid")?.getBoundingClientRect();
  if (!(box && target instanceof Element)) return;
  const mark = target.closest("[data-goes]");
  const under = mark?.getBoundingClientRect();
  // A finger's events keep their first target, however far it goes.
  const onMark =
    under && (type === "pointerdown" || (under.left < clientX && clientX < under.right));
  const place = Math.round(((clientX - box.left) / box.width) * lastMoment());
  go((onMark && mark?.getAttribute("data-goes")) || place);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const typing = target instanceof Element && target.matches("input[type=text]");
  if (typing && review && key === "Escape" && target instanceof HTMLElement) {
    target.blur();
    event.stopPropagation();
  } else if (
    all("#plot").length &&
    KEYS[key] &&
    !(typing || ctrlKey || metaKey || altKey || shiftKey)
  ) {
    event.preventDefault();
    step(KEYS[key]);
  }
}

export {}; // a module, which runs once however often it is imported

document.addEventListener("updated", onUpdate);
document.addEventListener("click", onClick);
document.addEventListener("pointerdown", onPoint);
document.addEventListener("pointermove", onPoint);
document.addEventListener("keydown", onKey, { capture: true });
document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.id === "review-slider") go(Number(target.value));
});
// The board's size is known only once the styles have come.
document.addEventListener("load", showBoard, { capture: true });
window.addEventListener("resize", showBoard);
if (document.body.matches(".public")) setInterval(tour, TOUR_MS);
onUpdate();
