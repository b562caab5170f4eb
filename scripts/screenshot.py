"""Makes the README's pictures: plays some turns of the real program, and saves both its boards.

python scripts/screenshot.py [--folder FOLDER] [--turns N]

The terminal's screen becomes board.svg, and the browser's page.jpg. review.jpg is the review of
a game between bots. It needs the dev extras, Chromium and POSIX.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

import pexpect
import pyte
from benchmarks.page import chromium, show_board
from playwright.sync_api import ViewportSize

COLUMNS, ROWS = 120, 30
WIDTH, HEIGHT, MARGIN = 8, 16, 12  # of a cell, and around them all
INK, PAPER = "d8d8d8", "161616"
GAME = "solo --map usa --bots 3 --level normal --seed 7 --name Mina --lang en"
REVIEWED = "solo --map usa --bots 2 --level hard --auto normal --seed 3 --name Mina --json"
WEB = "--no-open --web-port 0"
PAGE_SIZE: ViewportSize = {"width": 1280, "height": 720}
_ARMS = {"LEFT": "l", "RIGHT": "r", "UP": "u", "DOWN": "d", "HORIZONTAL": "lr", "VERTICAL": "ud"}
_CARS = {"▰": (6, 7), "▮": (6, 12)}  # width, height
_ENDS = {"l": (-1, 0), "r": (1, 0), "u": (0, -1), "d": (0, 1)}


class HintFollower:
    """Plays whatever the hint key advises."""

    def __init__(self, home: str) -> None:
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.Stream(self.screen)
        env = {**os.environ, "TERM": "xterm-256color", "TTR_PEER_HOME": home, "NO_COLOR": ""}
        env["LANGUAGE"] = "en"
        command = ["-X", "utf8", "-m", "p2p_ttr", *GAME.split(), *WEB.split()]
        self.child = pexpect.spawn(
            sys.executable, command, env=env, dimensions=(ROWS, COLUMNS), encoding="utf-8"
        )

    def see(self, pattern: str) -> re.Match[str]:
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            try:
                self._stream.feed(self.child.read_nonblocking(65536, 0.3))
            except pexpect.TIMEOUT:
                if found := re.search(pattern, "\n".join(self.screen.display)):
                    return found
        raise SystemExit("\n".join([f"The screen never showed {pattern}:", *self.screen.display]))

    def press(self, *keys: str) -> None:
        for key in keys:
            self.child.send(key)
            self.see("")

    def move(self) -> None:
        self.see("YOUR (LAST )?TURN|SECOND CARD|CHOOSE TICKETS")
        self.press("h")
        advice = self.see(r"Hint: (.*)")[1]
        lines = self.screen.display
        if claim := re.match(r"Claim (.*?) with", advice):
            self.press("c", f"\x1b[200~{claim[1]}\x1b[201~", "\r")
        elif advice.startswith("Keep"):
            offer = re.findall(r"(\d) \[ \] . (.*?) \(", "\n".join(lines))
            self.press(*(key for key, ticket in offer if ticket in advice), "\r")
        elif card := re.match(r"Take the face-up (\w+)", advice):
            self.press(self.see(rf"Take.*?(\d) {card[1]}")[1])
        else:
            self.press(*("t\r" if advice.startswith("Draw tickets") else "d"))


def stroke(char: str, x: int, y: int) -> tuple[str, str] | None:
    """A box-drawing character as a path and its kind, so that lines join up in any font."""
    name = unicodedata.name(char, "")
    if not name.startswith("BOX DRAWINGS"):
        return None
    dashed = "DASH" in name
    words = re.sub(r"\w+ DASH", "", name).split()
    cx, cy = MARGIN + x * WIDTH + WIDTH // 2, MARGIN + y * HEIGHT + HEIGHT // 2
    arms = [_ENDS[arm] for word in words for arm in _ARMS.get(word, "")]
    ends = [f"{cx + dx * WIDTH // 2} {cy + dy * HEIGHT // 2}" for dx, dy in arms]
    bend = "Q{} {} " if "ARC" in words else "L{} {}L"
    path = "".join(f"M{ends[0]}{bend.format(cx, cy)}{end}" for end in ends[1:])
    kind = "double" if "DOUBLE" in words else "heavy" if "HEAVY" in words else "light"
    return path, kind + (" dashed" if dashed else "")


def car(char: str, x: int, y: int) -> str:
    """As a path too, since many fonts lack these characters."""
    width, height = _CARS[char]
    left, top = x * WIDTH + (WIDTH - width) / 2, y * HEIGHT + (HEIGHT - height) / 2
    return f"M{MARGIN + left:g} {MARGIN + top:g}h{width}v{height}h-{width}z"


def elements(screen: pyte.Screen) -> Iterator[str]:
    paths: dict[tuple[str, str], str] = defaultdict(str)
    cars: dict[str, str] = defaultdict(str)
    texts = []
    for y in range(ROWS):
        looks = []
        for cell in (screen.buffer[y][x] for x in range(COLUMNS)):
            ink, paper = cell.fg.replace("default", INK), cell.bg.replace("default", PAPER)
            looks.append((*((paper, ink) if cell.reverse else (ink, paper)), cell.bold))
        top = MARGIN + y * HEIGHT
        for (ink, paper, bold), run in groupby(range(COLUMNS), looks.__getitem__):
            columns, glyphs = list(run), {}
            if paper != PAPER:
                place = f'x="{MARGIN + columns[0] * WIDTH}" y="{top}"'
                size = f'width="{len(columns) * WIDTH}" height="{HEIGHT}"'
                yield f'<rect {place} {size} fill="#{paper}" shape-rendering="crispEdges"/>'
            for x in columns:
                if char := screen.buffer[y][x].data.strip():
                    if line := stroke(char[0], x, y):
                        paths[ink, line[1]] += line[0]
                    elif char in _CARS:
                        cars[ink] += car(char, x, y)
                    else:
                        glyphs[MARGIN + x * WIDTH] = char
            if glyphs:
                weight = ' font-weight="bold"' if bold else ""
                # Some renderers ignore a list of places, so each glyph has an element.
                spans = "".join(f'<tspan x="{x}">{escape(c)}</tspan>' for x, c in glyphs.items())
                texts.append(f'<text y="{top + 12}" fill="#{ink}"{weight}>{spans}</text>')
    for (ink, kind), path in paths.items():
        weight = {"light": "1.4", "heavy": "3.4", "double": "4.4"}[kind.split()[0]]
        dashes = ' stroke-dasharray="2.6 1.4"' if "dashed" in kind else ""
        yield f'<path d="{path}" fill="none" stroke="#{ink}" stroke-width="{weight}"{dashes}/>'
        if kind == "double":
            yield f'<path d="{path}" fill="none" stroke="#{PAPER}" stroke-width="1.8"/>'
    for ink, path in cars.items():
        yield f'<path d="{path}" fill="#{ink}"/>'
    yield from texts


def svg(screen: pyte.Screen) -> str:
    width, height = COLUMNS * WIDTH + 2 * MARGIN, ROWS * HEIGHT + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" '
            'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13">',
            "<title>A game on the USA map, in a terminal</title>",
            f'<rect width="{width}" height="{height}" rx="8" fill="#{PAPER}"/>',
            *elements(screen),
            "</svg>\n",
        ]
    )


def save_page(url: str, path: Path) -> None:
    with chromium() as browser:
        page = browser.new_page(viewport=PAGE_SIZE, reduced_motion="reduce", locale="en")
        show_board(page, url)
        page.wait_for_timeout(2000)
        page.screenshot(path=path, quality=60)


def save_review(home: str, path: Path) -> None:
    def run(*words: str) -> bytes:
        command, env = (
            [sys.executable, "-m", "p2p_ttr", *words],
            os.environ | {"TTR_PEER_HOME": home},
        )
        return subprocess.check_output(command, env=env, stdin=subprocess.DEVNULL)

    game, file = json.loads(run(*REVIEWED.split()).splitlines()[-1])["game"], Path(home, "a.html")
    run("review", game, "--html", str(file), "--lang", "en")
    with chromium() as browser:
        page = browser.new_page(viewport=PAGE_SIZE)
        page.goto(file.as_uri())
        page.screenshot(path=path, quality=60)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    default = Path(__file__).parents[1] / "docs" / "images"
    parser.add_argument("--folder", type=Path, default=default)
    parser.add_argument("--turns", type=int, default=30, help="how many to play first")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        player = HintFollower(home)
        try:
            for _ in range(args.turns):
                player.move()
                while player.see("YOUR (?:LAST )?TURN|(SECOND CARD|CHOOSE TICKETS)")[1]:
                    player.move()
            (args.folder / "board.svg").write_text(svg(player.screen), encoding="utf-8")
            player.press("w")
            save_page(player.see(r"http://\S+/")[0], args.folder / "page.jpg")
        finally:
            player.child.close(force=True)
        save_review(home, args.folder / "review.jpg")
    print(f"Wrote board.svg, page.jpg and review.jpg in {args.folder}")


if __name__ == "__main__":
    main()
