"""After the game: check the revealed seeds, redo each shuffle, and replay with open hands."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine import Game, IllegalAction
from p2p_ttr import deck
from p2p_ttr.table.identity import seed_commitment
from p2p_ttr.table.ledger import Ledger
from p2p_ttr.table.reader import Applied, Reader


@dataclass(frozen=True, slots=True)
class Audit:
    cheats: tuple[str, ...]
    missing: tuple[str, ...]  # who owed a seed; a retired peer owes none

    def __str__(self) -> str:
        findings = [*self.cheats, *(f"{name} did not reveal a seed." for name in self.missing)]
        return " ".join(findings) or "ok"


def audit(ledger: Ledger) -> Audit:
    names = [member.name for member in ledger.roster.members]
    seeds, true = ledger.seeds or {}, true_seeds(ledger)
    cheats = [f"{names[peer]} revealed a wrong seed." for peer in seeds if peer not in true]
    for mixed in ledger.mixes:
        peer, step = mixed.context.author, mixed.context.step
        if peer in true and mixed.after != deck.mix(
            mixed.before, mixed.key, true[peer], mixed.context, ledger.spread
        ):
            cheats.append(f"{names[peer]} did not shuffle by the committed seed at step {step}.")
    for _, illegal in open_hands(ledger):
        if illegal:
            name = ledger.roster.names[illegal.seat]
            cheats.append(f"{name} passed while another move was legal.")
    owing = () if ledger.seeds is None else ledger.live  # a cheat may halt the game before that
    missing = tuple(names[peer] for peer in owing if peer not in seeds)
    return Audit(tuple(dict.fromkeys(cheats)), missing)


def true_seeds(ledger: Ledger) -> dict[int, bytes]:
    return {
        peer: seed
        for peer, seed in (ledger.seeds or {}).items()
        if seed_commitment(seed) == ledger.roster.members[peer].seed_commitment
        and deck.public_key(deck.secret_key(seed)) == ledger.keys[peer]
    }


def open_hands(ledger: Ledger) -> Iterator[tuple[Game, Applied | None]]:
    """The game after each input, with every hand whose peer revealed its seed.

    Beside it comes the move, if only an open hand shows that it was illegal. Payments are proved
    when they are made, so that can only be a pass.
    """
    keys = {peer: deck.secret_key(seed) for peer, seed in true_seeds(ledger).items()}
    reader = Reader(ledger.catalogue, keys)
    game = reader.new_game(ledger.roster, ledger.first)
    for given in ledger.inputs:
        illegal = None
        if isinstance(given, Applied):
            try:
                game.check(given.seat, given.action)
            except IllegalAction:
                illegal = given
        reader.feed(game, given)
        yield game, illegal
