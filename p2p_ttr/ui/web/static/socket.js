// The connection to the peer. Phones drop it with no close event, so it has a heartbeat.

const HEARTBEAT = "{}";
const BEAT_MS = 3000;
const SILENCE_MS = 8000;
const RETRY_MS = 1000;
const WAKING_MS = 1500;
/** @type {Record<number, string>} */
const REASONS = { 4000: "quit", 4001: "stale", 4002: "crowded" };

/** @type {WebSocket | null} */
let socket = null;
let asked = 0; // when the first unanswered heartbeat was sent
let state = "";

/** @param {string} now Which line of #connection to show; none while all is well. */
function show(now) {
  state = now;
  for (const line of document.querySelectorAll("#connection p")) {
    line.toggleAttribute("hidden", line.getAttribute("data-when") !== now);
  }
  const app = document.getElementById("app");
  app?.toggleAttribute("inert", now !== "" || app.hasAttribute("data-covered"));
}

/** @param {(parts: Record<string, string | null>, fresh: boolean) => void} onParts */
export function connect(onParts) {
  function open() {
    const mine = new WebSocket(`ws://${location.host}${location.pathname}socket`);
    let fresh = true;
    socket = mine;
    asked = performance.now();
    mine.onmessage = ({ data }) => {
      if (socket !== mine) return;
      asked = 0;
      if (data === HEARTBEAT) return;
      if (state) show("");
      onParts(JSON.parse(data), fresh);
      fresh = false;
    };
    mine.onclose = ({ code }) => {
      if (socket === mine) drop(REASONS[code] ?? (state === "quit" ? state : "lost"));
    };
  }

  /** @param {string} why */
  function drop(why) {
    socket?.close();
    socket = null;
    show(why);
    if (why !== "crowded") setTimeout(beat, why === "lost" ? RETRY_MS : BEAT_MS);
  }

  function beat() {
    if (!socket) {
      if (state !== "crowded") open();
    } else if (asked && performance.now() - asked > SILENCE_MS) {
      drop("lost");
    } else if (socket.readyState === WebSocket.OPEN) {
      asked ||= performance.now();
      socket.send(HEARTBEAT);
    }
  }

  /** A phone that has just been unlocked may hold a dead socket, and its owner won't wait long. */
  function wake() {
    const held = socket;
    beat();
    if (document.hidden || held?.readyState !== WebSocket.OPEN) return;
    setTimeout(() => {
      if (socket !== held || !asked) return;
      held.close();
      open();
    }, WAKING_MS);
  }

  setInterval(beat, BEAT_MS);
  document.addEventListener("visibilitychange", wake);
  window.addEventListener("online", wake);
  window.addEventListener("pageshow", beat);
  open();
}

/** @param {Record<string, string>} request */
export function send(request) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}
