"""Under the pseudo-language, no English is left in what the lower layers and the commands say."""

import contextlib
import random
import re
from dataclasses import astuple

import pytest

from engine import Claim, Draw, IllegalAction, Keep, Pass, Station, Tickets, Tunnel
from engine.payments import KINDS, as_cards
from maps import MapError, built_in_maps, load_map, parse_map
from maps.read_rules import RULE_KEYS
from p2p_ttr import net
from p2p_ttr.bots import hint
from p2p_ttr.cli import main
from p2p_ttr.client.language import shown, speaking
from p2p_ttr.client.rules_text import rules_text
from p2p_ttr.errors import Failure
from p2p_ttr.ui.board import BoardMarks, legend
from p2p_ttr.ui.theme import Theme
from tests.bots.playing import decisions, new_game, odd_board
from tests.maps.samples import EDITIONS, EXAMPLE
from tests.net.support import CODE, PROTOCOL, closed_port, key_of, on_loop, open_door
from tests.pseudo_language import Pseudo, untranslated


def english(*said):
    with speaking(Pseudo()):
        return untranslated(" ".join(map(shown, said)))


def odd_moves(board, rng):
    pay = as_cards({rng.choice(KINDS): rng.randint(1, 4) for _ in range(2)})
    route, city = rng.randrange(len(board.routes) + 1), rng.choice([*board.routes_at, "Nowhere"])
    places = tuple(rng.choices(range(4), k=rng.randrange(3)))
    draws = Draw(), Draw(rng.randrange(7))
    return (
        *draws,
        Claim(route, pay),
        Station(city, pay),
        Tunnel(pay),
        Keep(places),
        Tickets(),
        Pass(),
    )


@pytest.mark.parametrize("name", built_in_maps())
def test_refusals_and_hints(name):
    board, rng, refusals = load_map(name).board, random.Random(name), set()
    game, dealer = new_game(board, 2, 1)
    for step, (view, _) in enumerate(decisions(game, dealer, ("easy", "easy"))):
        if step % 5 == 0:
            assert not english(hint(view)[1])
        for seat in (0, 1, None):
            for move in odd_moves(board, rng):
                try:
                    game.view(seat).check(move)
                except IllegalAction as error:
                    assert type(str(error)) is str and not english(error)
                    refusals.add(str(error))
    assert len(refusals) > 20


def test_the_rules_and_the_legend_of_every_board():
    boards = [load_map(*edition).board for edition in EDITIONS]
    for board in boards + [odd_board(seed) for seed in range(20)]:
        with speaking(Pseudo()):
            rows = legend(board, Theme(), 80, BoardMarks(me=0))
        meanings = [text for row in rows for _, text in row if text.startswith(" ")]
        rules = [text for section in rules_text(board) for text in section]
        assert english(*rules, *meanings) <= set(board.districts)


def test_map_faults_repeat_only_the_file_s_own_words():
    rng, said = random.Random(0), set()
    spots = list(re.finditer(r'(?<== )("[^"]*"|[\w.]+)|\w+(?= =)', EXAMPLE))
    values = ("0", "1", "19", "900", '"zz"', '""', "[]", "{}", "true", "zz", '"Eastport"', '"red"')
    for _ in range(400):
        spot = rng.choice(spots)
        try:
            parse_map(EXAMPLE[: spot.start()] + rng.choice(values) + EXAMPLE[spot.end() :])
        except MapError as error:
            assert {type(it) for it in (str(error), *astuple(error.faults[0])[1:])} == {str}
            with speaking(Pseudo()):
                text = shown(error)
            # What is left: values in quotes, lists of keywords, and tomli's cause in brackets.
            text = re.sub(r'"[^"]*"|\(.*\)|\w+(, \w+)+', "", text, flags=re.ASCII)
            own = untranslated(" ".join([*RULE_KEYS, *values, *(it[0] for it in spots)]))
            assert untranslated(text) <= own
            said.update(fault.advice for fault in error.faults)
    assert len(said) > 25


@on_loop
async def test_network_errors():
    errors = []

    @contextlib.contextmanager
    def refused():
        with pytest.raises(Failure) as caught:
            yield
        errors.append(caught.value)

    for text in ("::1", "1.2.3", "127.0.0.1:0"):
        with refused():
            net.parse_address(text)
    for code in ("", "1" * 999):
        with refused():
            net.normal_code(code)
    with refused():
        net.bound_address("1.2.3")
    async with open_door() as door:
        for code, protocol in (("other", PROTOCOL), (CODE, PROTOCOL + 1)):
            with refused():
                await net.knock([door.address], code, protocol, b"")
        with closed_port() as closed, refused():
            await net.knock([closed, door.address], CODE, PROTOCOL, b"", expect=key_of("other"))
    assert door.refused and english(*errors, *door.refused) <= {"ttr", "peer"}


@pytest.mark.parametrize(
    "words",
    [
        "",
        "host",
        "join",
        "solo",
        "resume",
        "games",
        "replay",
        "maps",
        "maps show",
        "doctor",
        "verify",
    ],
)
def test_help(words, capsys):
    with speaking(Pseudo()), pytest.raises(SystemExit):
        main([*words.split(), "--help"])
    _, rest = capsys.readouterr().out.split("\n\n", 1)
    # Without the first column, which holds what is to be typed.
    assert rest and untranslated(re.sub(r"(?m)^ {2,4}\S+( \S+)*", "", rest)) <= {"ttr", "peer"}


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("games", ""),
        ("maps check usa", ""),
        ("maps --edition mega", ""),
        ("maps show zz", " ".join(built_in_maps())),
        ("maps check zz.toml", "toml"),
        ("join 127.0.0.1 --json --bind 127.0.0.1 --no-discovery", ""),
        ("doctor --bind 127.0.0.1 --no-discovery", " ".join(it.name for it in net.adapters())),
    ],
)
def test_commands(words, names, capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    with speaking(Pseudo()):
        main(words.split())
    said = "".join(capsys.readouterr())
    assert said and untranslated(said) <= untranslated(f"ttr-peer zz {names}")
