import json
import os
import shutil
from pathlib import Path

import pytest

from p2p_ttr.client.tally import Tally, TallyRow, tally_text
from p2p_ttr.review.scores import tally_of
from p2p_ttr.store.games import SavedGame
from p2p_ttr.store.scores import SCORES, Scores
from tests.store.fixtures import command, home

__all__ = ["command", "home"]
RELEASED = Path(__file__).parents[1] / "store" / "format1" / "finished"


def saved(game, after, totals=None, names=("Ann", "Bo"), when=0, links=()):
    best = totals and tuple(seat for seat, total in enumerate(totals) if total == max(totals))
    scores = totals and Scores(game, names, totals, best)
    facts = Path(), "USA", names, "Ann", False, when
    return SavedGame(game, *facts, scores=scores, after=after, links=frozenset(links))


def test_with_no_finished_game_it_says_so(command):
    assert command("tally", "--json") == (0, '{"games": 0, "players": []}\n', "")
    assert "No game is finished yet" in command("tally")[1]


def test_it_covers_the_latest_game_and_those_that_led_to_it():
    games = [
        saved("e", "d"),  # under way
        saved("d", "c", (30, 30, -5), ("Bo", "Ann", "Cy")),
        saved("d", "c", (30, 30, -5), ("Bo", "Ann", "Cy")),  # a second seat on this account
        saved("x", "", (99, 1)),
        saved("c", "b"),  # left before its end
        saved("b", "a", (10, 20), ("ANN", "Bo")),
    ]
    rows = TallyRow("Bo", 2, 50), TallyRow("ANN", 1, 40), TallyRow("Cy", 0, -5)
    assert tally_of(games) == Tally(2, rows)
    assert tally_text(tally_of(games, "x")) == (
        "Tally after 1 game: Ann 1 win (99 points), Bo 0 wins (1 point)."
    )


def test_rematches_of_the_first_release_are_known_by_their_links():
    games = [
        saved("c", None, (1, 2), when=3, links=[b"ann"]),
        saved("x", None, (50, 60), when=2, links=[b"other"]),
        saved("a", None, (4, 3), when=1, links=[b"ann", b"bo"]),
    ]
    assert tally_of(games) == Tally(2, (TallyRow("Ann", 1, 5), TallyRow("Bo", 1, 5)))


@pytest.mark.parametrize(
    "kept", [b"\xff{", b'{"game":"other","names":["A","B"],"totals":[1,2],"winners":[0]}']
)
def test_scores_that_were_never_kept_or_do_not_fit_come_from_the_record(command, home, kept):
    folder = shutil.copytree(RELEASED / "ann", home / "games" / "ann")
    (folder / SCORES).write_bytes(kept)
    result = json.loads(command("verify", str(folder / "record.ttr"), "--json")[1])
    totals = {player["name"]: player["total"] for player in result["players"]}
    listed = json.loads(command("games", "--json")[1])
    assert (listed["winners"], listed["scores"]) == (result["winners"], list(totals.values()))
    os.truncate(folder / "record.ttr", 20_000)  # they are kept by now
    tally = json.loads(command("tally", "--json")[1])
    assert {row["name"]: row["points"] for row in tally["players"]} == totals
    assert [row["name"] for row in tally["players"] if row["wins"]] == result["winners"]
    assert command("tally")[1].startswith("Tally after 1 game\nPlayer  Wins  Points\n")
