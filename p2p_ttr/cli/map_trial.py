"""`maps check --play`: plays the games behind a progress bar, and words the verdict."""

import sys
from collections.abc import Iterable, Iterator

from engine import Board
from engine.phrases import phrase
from maps import GameMap
from p2p_ttr.arena.map_trial import TrialGame, Verdict, trial_games, verdict
from p2p_ttr.child_processes import usable_cores
from p2p_ttr.client.language import tr, trn
from p2p_ttr.errors import BadInput
from p2p_ttr.streams import is_terminal

MAX_GAMES = 100_000
_USUAL_PLAYERS = 4
_GAMES_FOR_A_PROCESS = 20  # fewer don't repay starting it
_BAR = 30
_MOST_LISTED = 15


def judge(game_map: GameMap, games: int, players: int | None) -> Verdict:
    board, rules = game_map.board, game_map.board.rules
    if not 0 < games <= MAX_GAMES:
        raise BadInput(phrase("--play takes a number of games from 1 to {most:,}.", most=MAX_GAMES))
    if players is None:
        players = max(rules.min_players, min(rules.max_players, _USUAL_PLAYERS))
    if not rules.min_players <= players <= rules.max_players:
        raise BadInput(
            phrase(
                "--players takes a number from {least} to {most} on this map.",
                least=rules.min_players,
                most=rules.max_players,
            )
        )
    jobs = max(1, min(usable_cores(), games // _GAMES_FOR_A_PROCESS))
    played = trial_games(game_map.text, board.edition, players, games, jobs)
    return verdict(board, players, list(_with_bar(played, games)))


def _with_bar(games: Iterable[TrialGame], total: int) -> Iterator[TrialGame]:
    """On standard error: one line that a terminal rewrites, or else ten lines in all."""
    rewrites = is_terminal(sys.stderr)

    def bar(done: int) -> str:
        return f"[{'#' * (done * _BAR // total):.<{_BAR}}] {done}/{total}"

    try:
        if rewrites:
            print(bar(0), end="\r", file=sys.stderr, flush=True)
        for done, game in enumerate(games, 1):
            if rewrites or done * 10 // total > (done - 1) * 10 // total:
                print(bar(done), end="\r" if rewrites else "\n", file=sys.stderr, flush=True)
            yield game
    finally:
        if rewrites:
            print(" " * len(bar(total)), end="\r", file=sys.stderr, flush=True)


def verdict_facts(found: Verdict) -> dict[str, object]:
    return {
        **{key: value for key, value in vars(found).items() if key not in ("unbuilt", "failing")},
        "unbuilt_routes": [{"from": r.a, "to": r.b, "built": built} for r, built in found.unbuilt],
        "failing_tickets": [
            {"ticket": str(ticket), "kept": kept, "failed": failed}
            for ticket, kept, failed in found.failing
        ],
    }


def verdict_lines(found: Verdict, board: Board) -> Iterator[str]:
    yield trn(
        "{players} bots played {count} game.",
        "{players} bots played {count} games.",
        found.games,
        players=found.players,
    )
    yield tr(
        "Length: {turns:.0f} turns for each player, from {least:.0f} to {most:.0f}. The mean score "
        "is {score:.0f}.",
        turns=found.turns,
        least=found.turns_range[0],
        most=found.turns_range[1],
        score=found.mean_score,
    )
    if found.stalled:
        yield trn(
            "{count} game ended because nobody could move. Try fewer than {pieces} pieces.",
            "{count} games ended because nobody could move. Try fewer than {pieces} pieces.",
            found.stalled,
            pieces=board.rules.pieces,
        )
    yield from _first_seat(found)
    routes = [
        tr("{route}: built in {built} of {games} games", route=route, built=n, games=found.games)
        for route, n in found.unbuilt
    ]
    yield (
        tr("Routes that nobody builds, or hardly ever:")
        if routes
        else tr("Every route gets built.")
    )
    yield from _listed(routes)
    tickets = [
        tr("{ticket}: failed {failed} of {kept} times", ticket=ticket, failed=failed, kept=kept)
        for ticket, kept, failed in found.failing
    ]
    yield tr("Tickets that mostly fail:") if tickets else tr("No ticket was seen to fail mostly.")
    yield from _listed(tickets)


def _first_seat(found: Verdict) -> Iterator[str]:
    (low, high), fair = found.first_seat_interval, 1 / found.players
    yield tr(
        "The first seat wins {share:.0%} (95% interval: {low:.0%} to {high:.0%}); a fair share is "
        "{fair:.0%}.",
        share=found.first_seat_wins,
        low=low,
        high=high,
        fair=fair,
    )
    if low > fair:
        yield tr("Going first is an edge.")
    elif high < fair:
        yield tr("Going first is a handicap.")


def _listed(lines: list[str]) -> Iterator[str]:
    yield from (f"  {line}" for line in lines[:_MOST_LISTED])
    if more := len(lines[_MOST_LISTED:]):
        yield "  " + tr("and {count} more, which --json lists", count=more)
