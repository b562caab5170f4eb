"""Made `samples` with the first release. They are promises: never make them anew to pass a test.

    python tests/released/make_samples.py CHECKOUT_OF_18f544c [FOLDER]

Saved games come out with new keys each time; all else comes out the same.
"""

import importlib
import json
import lzma
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

if __name__ == "__main__":
    # Starts again with the release ahead of this tree, for imports and for new processes.
    checkout, here = Path(sys.argv[1]).resolve(), Path(__file__).resolve().parent
    folder = Path(sys.argv[2]).resolve() if sys.argv[2:] else here / "samples"
    code = f"from tests.released.make_samples import make; make({str(folder)!r})"
    paths = {"PYTHONPATH": os.pathsep.join(map(str, (checkout, here.parents[1])))}
    sys.exit(subprocess.call([sys.executable, "-c", code], cwd=checkout, env=os.environ | paths))

from tests.processes import ROOT, Room
from tests.released import commands, engine_games, interface, wire

# The release's own modules, below p2p_ttr. They do not follow today's layout.
WIRE_MODULES = {
    "deck": "hashing",
    "net": "codes link listing mdns pairing",
    "store": "seat_folder",
    "session": "gathering links lobby_messages",
    "table": "codec identity replica roster messages",
}
SOLO_GAMES = {
    "usa": "--map usa --seed 1 --level normal",
    "usa-big-cities": "--map usa --edition big-cities --seed 2 --level easy",
    "europe": "--map europe --seed 3 --level easy",
    "london": "--map london --seed 4 --bots 2 --level normal",
    "new-york": "--map new-york --seed 5 --bots 3 --level easy",
    "nordic-countries": "--map nordic-countries --seed 6 --level easy",
    "switzerland": "--map switzerland --seed 7 --level normal",
}
ODD_LINES = [
    "",
    "not json",
    "[1]",
    '{"type": "fly"}',
    '{"type": "pass"}',
    '{"type": "claim", "route": "one", "pay": {}}',
    '{"type": "claim", "route": 0, "pay": {"mauve": 1}}',
    '{"type": "claim", "route": 0, "pay": {"red": 9}}',
    '{"type": "keep", "places": []}',
    '{"type": "draw", "slot": 9}',
    '{"type": "chat", "text": 1}',
    '{"type": "retire", "name": "Nobody"}',
    '{"type": "start"}',
    '{"type": "chat", "text": "안녕, Zoë <b>"}',
    "x" * 20_001,
]
PLAIN_GAMES = {
    "new-york": (
        "--map new-york --seed 5 --level easy",
        "help|keep 9|keep all|hand|tickets|cards|players|cities|afford|fly|draw deck|draw deck|"
        "routes chelsea|claim chelsea|pass|draw tickets|keep 1|tickets|log|rules|quit",
    ),
    "london-auto": ("--map london --seed 4 --level easy --auto normal", ""),
}
SEAT_FILES = ("secrets.json", "notes.json", "record.ttr", "journal.ttr")


def make(folder):
    folder = Path(folder)
    folder.mkdir(exist_ok=True)
    shutil.copy(ROOT / "maps" / "new-york.toml", folder)
    save(folder / "names.json", interface.public_names())
    save(folder / "commands.json", interface.command_line())
    save(folder / "wire.json", wire.wire_bytes(released_names()))
    for_each = {edition: engine_games.play(edition) for edition in engine_games.EDITIONS}
    save(folder / "engine.json.xz", for_each)
    with tempfile.TemporaryDirectory() as scratch, Room(Path(scratch)) as room:
        for part in make_solo_games, make_three_peers, make_deals, make_plain, make_reports:
            part(room, folder)
        save(folder / "lobby.json", commands.lobby(room))


def save(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    small = path.suffix == ".xz"
    data = (json.dumps(value, indent=None if small else 1, ensure_ascii=False) + "\n").encode()
    path.write_bytes(lzma.compress(data) if small else data)


def released_names():
    names = {}
    for package, modules in WIRE_MODULES.items():
        for module in modules.split():
            names |= vars(importlib.import_module(f"p2p_ttr.{package}.{module}"))
    names["Link"] = importlib.import_module(".link", "p2p_ttr.net").Link  # one of several
    return SimpleNamespace(**names)


def solo(flags):
    return ["solo", "--name", "Ann", *flags.split()]


def varied(turn):
    """Takes every kind of move now and then, and likes tunnels."""
    rng, legal = random.Random(len(turn["view"]["log"])), turn["legal"]

    def weight(move):
        if move["type"] == "claim":
            return move["length"] ** 3 * (1 + 4 * turn["view"]["routes"][move["route"]]["tunnel"])
        return {"draw": 2, "station": 0.01}.get(move["type"], 0.5)

    return rng.choices(legal, list(map(weight, legal)))[0]


def blind(turn):
    """Draws blind, but for one draw of tickets."""
    view, legal = turn["view"], turn["legal"]
    mine = [move["type"] for move in view["log"] if move.get("seat") == view["seat"]]
    if mine.count("draw") == 4 and "tickets" not in mine:
        return {"type": "tickets"}
    return next((move for move in legal if move.get("card") == "deck"), legal[0])


def moves_of(room, words, player, most=None):
    """Plays, and gives the lines that play the same game when they are piped in."""
    peer = room.start(None, *words, home="rehearsal")
    lines = []

    def answer(turn):
        if len(lines) == most:
            return None
        lines.append(json.dumps(move := player(turn)))
        return move

    peer.play(answer)
    peer.turn() if most else peer.expect("result")
    peer.kill()
    return lines


def keep_seat(home, target):
    [seat] = (home / "games").iterdir()
    target.mkdir(parents=True)
    for file in SEAT_FILES:
        shutil.copyfile(seat / file, target / file)


def make_solo_games(room, folder):
    for name, flags in SOLO_GAMES.items():
        words = solo(flags)
        lines = moves_of(room, words, varied)
        if name in ("new-york", "europe"):
            lines = [*ODD_LINES, lines[0], *ODD_LINES, *lines[1:]]
        game = {"words": words, "lines": lines}
        game |= commands.transcript(room.folder / name, words, lines)
        save(folder / "solo" / f"{name}.json.xz", game)
        keep_seat(room.folder / name, folder / "games" / f"finished-{name}")

        cut = commands.transcript(room.folder / f"cut-{name}", words, lines[: len(lines) * 3 // 4])
        keep_seat(room.folder / f"cut-{name}", folder / "games" / f"unfinished-{name}")
        home = room.folder / f"resumed-{name}"
        shutil.copytree(folder / "games" / f"unfinished-{name}", home / "games" / name)
        resumed = commands.transcript(home, ["resume", "--bind", "127.0.0.1", "--no-discovery"])
        assert resumed["events"][-2] == cut["events"][-2]
        save(folder / "resumed" / f"{name}.json.xz", resumed)
    words = solo("--map new-york --seed 8 --level easy --auto normal")
    game = {"words": words, "lines": [], **commands.transcript(room.folder / "auto", words)}
    save(folder / "solo" / "auto.json.xz", game)


def make_three_peers(room, folder):
    ann, *others = room.table("Ann", "Bob", "Zoë", game_map="new-york")
    for peer in others:
        peer.play()
    turn = ann.play_until(lambda turn: len(turn["view"]["log"]) > 30)
    for peer in ann, *others:
        peer.kill()
    for peer, name in zip((ann, *others), ("ann", "bob", "zoe"), strict=True):
        keep_seat(peer.home, folder / "games" / f"three-{name}")
    save(folder / "resumed" / "three.json.xz", {"game": ann.started["game"], "turn": turn})


def make_deals(room, folder):
    deals = {}
    seeds = ("0", "42", "-1", "otter", "씨앗")
    for place, edition in enumerate(engine_games.EDITIONS):
        flags = f"--map {edition.replace('/', ' --edition ')} --seed={seeds[place % 5]}"
        words = solo(f"{flags} --bots {1 + place % 2} --level easy")
        lines = moves_of(room, words, blind, most=11)
        dealt = commands.deal(room.folder / "deals", words, lines)
        deals[edition] = {"words": words, "lines": lines, "deal": dealt}
    save(folder / "deals.json", deals)


def make_plain(room, folder):
    (folder / "plain").mkdir()
    games = {}
    for name, (flags, typed) in PLAIN_GAMES.items():
        games[name] = {"words": [*solo(flags), "--plain"], "lines": typed.split("|") * bool(typed)}
        text = commands.plain(room.folder / "plain", **games[name])
        (folder / "plain" / f"{name}.txt").write_bytes(text.encode())
    save(folder / "plain" / "typed.json", games)


def make_reports(room, folder):
    home = room.folder / "reports"
    shutil.copytree(folder / "games", home / "games")
    reports = {"games": commands.report(home, "games")}
    for game in sorted(path.name for path in (home / "games").iterdir()):
        if game.startswith("finished") or game == "unfinished-london":
            for command in "verify", "replay":
                path = home / "games" / game / "record.ttr"
                reports[f"{command} {game}"] = commands.report(home, command, path)
    for name in SOLO_GAMES:
        result = reports[f"verify finished-{name}"]["lines"][0]
        reports[f"score {name}"] = commands.score(home, result, solo(SOLO_GAMES[name]))
    for task in "", *(f"show {board}" for board in engine_games.BOARDS), "check usa":
        reports[f"maps {task}".strip()] = commands.report(home, "maps", *task.split())
    save(folder / "reports.json.xz", reports)
