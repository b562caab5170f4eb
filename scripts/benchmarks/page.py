"""The page in a real Chromium: how soon it answers, what it is sent, and what it costs."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from statistics import median, quantiles

from playwright.sync_api import Browser, Page, Response, sync_playwright

from benchmarks import idle
from benchmarks.draw import cards_held
from benchmarks.lan_game import LanGame
from benchmarks.row import Row

TURNS = 10  # for each front end; both cards of a turn are timed
PAGES = 5
_TASKS = ("YOUR TURN", "SECOND CARD") * TURNS
_WEB = ("--no-open", "--web-port", "0")
_FLAGS = [
    "--disable-background-networking",
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_WAIT_FOR_BOARD = """() => new Promise((done, fail) => {
  const look = () => document.querySelector("#board [data-route]") ? done() : setTimeout(look, 20);
  look();
  setTimeout(fail, 60000, "The board never showed.");
})"""
# The browser says when a new text first reached the screen, so a dot goes in with the card.
_TIME_NEXT_CLICK = """() => {
  const counts = () => [...document.querySelectorAll(".held > b")];
  const held = () => counts().map((b) => b.parentElement.id + b.textContent).join();
  const before = held();
  let clicked = 0;
  addEventListener("click", (event) => { clicked = event.timeStamp; }, { once: true });
  window.painted = new Promise((done) => {
    const hand = document.getElementById("hand");
    new MutationObserver((_, watcher) => {
      if (held() === before) return;
      watcher.disconnect();
      const dot = document.createElement("div");
      dot.append(".");
      dot.setAttribute("elementtiming", "card");
      Object.assign(dot.style, { position: "fixed", bottom: 0 });
      new PerformanceObserver((seen, observer) => {
        observer.disconnect();
        dot.remove();
        done(seen.getEntries()[0].renderTime - clicked);
      }).observe({ type: "element" });
      document.body.append(dot);
    }).observe(hand, { subtree: true, childList: true, characterData: true });
  });
}"""


def measure() -> Iterator[Row]:
    # A game each: in the turns that follow, the deck runs out and a draw waits for a shuffle.
    with LanGame(auto=True) as game:
        keys = [_time_key(game, task) for task in _TASKS]
    with chromium() as browser, LanGame(auto=True, host_flags=_WEB) as game:
        game.see("YOUR TURN")
        game.press("w", link := r"http://\S+/")
        url = re.findall(link, game.text)[0]

        page, responses, heard = _new_page(browser), list[Response](), list[str | bytes]()
        page.on("response", lambda response: responses.append(response))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda m: heard.append(m)))
        show_board(page, url)
        first_load = sum(len(it.body()) for it in responses) + sum(map(_size, heard))
        heard.clear()
        clicks = [_time_click(game, page, task) for task in _TASKS]
        game.see("YOUR TURN")
        for _ in range(PAGES - 1):
            show_board(_new_page(browser), url)
        share, memory = idle.cost_of_waiting(game, game.pids[:1])

    click, key = (quantiles(times, n=20, method="inclusive")[-1] for times in (clicks, keys))
    yield Row("Page: click to card, 95th percentile", "ms", click, key, at_most=3)
    yield Row("  median", "ms", median(clicks), median(keys))
    yield Row("Page: first load", "kB", first_load / 1000, 400, at_most=1)
    yield Row("  a move's update, median", "kB", median(_bytes_a_move(heard)) / 1000, 15, at_most=1)
    yield Row(f"Waiting, {PAGES} pages open", "% of a core", share, 2, at_most=1)
    yield Row("  its peak memory", "MB", memory, 120, at_most=1)


def measure_gestures() -> Iterator[Row]:
    with chromium() as browser, _finished_europe() as url:
        show_board(page := _new_page(browser), url)
        page.wait_for_timeout(3000)  # the score is being counted up
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline"])
        _zoom_and_pan(page)
        events = json.loads(browser.stop_tracing())["traceEvents"]
    main = {(e["pid"], e["tid"]) for e in events if e["args"].get("name") == "CrRendererMain"}
    tasks = [e for e in events if e["name"] == "RunTask" and (e["pid"], e["tid"]) in main]
    longest = max(task.get("dur", 0) for task in tasks) / 1000
    yield Row("Pan and zoom, longest task", "ms", longest, 50, at_most=1)
    yield Row("  in CPU time", "ms", max(task.get("tdur", 0) for task in tasks) / 1000, 50)


def _time_key(game: LanGame, task: str) -> float:
    game.see(task)
    game.rest(0.3)
    return game.press("d", rf"Host +you +\d+ +\d+ +{cards_held(game) + 1} ") * 1e3


def _time_click(game: LanGame, page: Page, task: str) -> float:
    game.see(task)
    page.hover("#deck:not([aria-disabled])")
    game.rest(0.3)
    page.evaluate(_TIME_NEXT_CLICK)
    page.mouse.down()
    page.mouse.up()
    return float(page.evaluate("window.painted"))


def _bytes_a_move(messages: list[str | bytes]) -> Iterator[float]:
    """An update with no news counts towards the next, and one with several is shared out."""
    size = 0
    for message in messages:
        size += _size(message)
        sent = [name for name, part in json.loads(message).items() if part]
        if news := sum(name.startswith("told/") for name in sent):
            yield from [size / news] * news
            size = 0


def _size(message: str | bytes) -> int:
    return len(message.encode() if isinstance(message, str) else message)


def _zoom_and_pan(page: Page) -> None:
    mouse, transforms = page.mouse, set()
    for turn in (-240, 240):
        mouse.move(500, 350)
        for _ in range(4):
            mouse.wheel(0, turn)
            page.wait_for_timeout(30)
        for x, y in ((200, 200), (800, 500)) if turn < 0 else ():
            mouse.move(500, 350)
            mouse.down()
            mouse.move(x, y, steps=6)
            mouse.up()
            page.wait_for_timeout(400)  # at rest, the board is drawn sharp again
            transforms.add(page.evaluate("document.getElementById('board').style.transform"))
    page.wait_for_timeout(400)
    if len(transforms) < 2:
        raise RuntimeError("The board did not move.")


@contextmanager
def chromium() -> Iterator[Browser]:
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_FLAGS)


def _new_page(browser: Browser) -> Page:
    return browser.new_page(viewport={"width": 1366, "height": 768})


def show_board(page: Page, url: str) -> None:
    """With no selector of Playwright's, which would add its own listeners for the mouse."""
    page.goto(url)
    page.evaluate(_WAIT_FOR_BOARD)


@contextmanager
def _finished_europe() -> Iterator[str]:
    """Its link. The board is fullest at the end."""
    game = ["solo", "--map", "europe", "--bots", "3", "--auto", "normal", "--seed", "1"]
    command = [sys.executable, "-m", "p2p_ttr", *game, "--json", "--web", *_WEB]
    with ExitStack() as stack:
        env = {**os.environ, "TTR_PEER_HOME": stack.enter_context(tempfile.TemporaryDirectory())}
        peer = subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        stack.enter_context(peer)
        stack.callback(peer.kill)
        events = map(json.loads, peer.stdout or ())
        url = next(event["url"] for event in events if event["event"] == "web")
        next(event for event in events if event["event"] == "result")
        yield url
