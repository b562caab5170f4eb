"""The commands that make sense at each stage."""

from p2p_ttr.client.snapshot import Snapshot, Stage

_LOBBY = [
    "start: begin the game.",
    "bot, bot easy, bot hard: add a bot. unbot: remove one.",
    "map NAME or map NAME EDITION: change the map. map alone lists them.",
    "first NAME: who moves first. first lot: draw lots.",
]
_MOVES = [
    "draw COLOUR, draw deck: take a face-up card or a blind one. Two at once: draw red deck.",
    "claim CITY CITY: parts of names will do. You may add the cards: with 2 red 1 wild.",
    "draw tickets: get an offer, then keep 1 2, or keep all.",
    "pass: only when nothing else is possible.",
]
_MINE = [
    "hand: your cards. tickets: yours, each with the routes that it still needs.",
    "afford, afford CITY, afford all: the routes that you can pay for.",
]
_PUBLIC = [
    "routes CITY: its routes and their owners. routes alone: all that are claimed.",
    "cities: their names. cards: the face-up row and the piles.",
    "players: points, pieces, and who is away. log, log 30: the last moves.",
]


def help_lines(now: Snapshot) -> list[str]:
    lines = []
    playing = now.seat is not None and now.stage is Stage.PLAYING
    if now.stage is Stage.LOBBY and now.lobby and now.lobby.hosting:
        lines += _LOBBY
    if playing and now.board:
        lines += _MOVES
        if now.board.rules.stations:
            lines.append("station CITY: build a station.")
        if any(route.tunnel for route in now.board.routes):
            lines.append("pay, decline: answer a tunnel's surcharge.")
        lines += _MINE
    if now.view:
        lines += _PUBLIC
    if playing and now.solo:
        lines.append("hint: what the hard bot would do.")
    if now.stage is Stage.OVER:
        lines.append("score: the result again." + " rematch: play again." * (now.seat is not None))
    if not now.solo:
        lines.append("say TEXT: chat. invite: the address and code, for friends.")
    if playing and not now.solo:
        lines.append("retire NAME: vote to go on without someone who is away.")
        lines.append("hand over: leave for good, and let a bot play your seat.")
    lines.append("rules, rules TOPIC: how to play. An empty line repeats the prompt.")
    return [*lines, "quit: leave." + " The game is saved." * playing]
