"""After the game: check the revealed seeds, redo each shuffle, and replay with open hands."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine import Game, IllegalAction
from p2p_ttr import deck
from p2p_ttr.table.steps.card_reader import Applied, CardReader
from p2p_ttr.table.steps.protocol_state import ProtocolState
from p2p_ttr.wire.identity import seed_commitment


@dataclass(frozen=True, slots=True)
class Audit:
    cheats: tuple[str, ...]
    missing: tuple[str, ...]  # who owed a seed; a retired peer owes none

    def __str__(self) -> str:
        findings = [*self.cheats, *(f"{name} did not reveal a seed." for name in self.missing)]
        return " ".join(findings) or "ok"


def audit(protocol_state: ProtocolState) -> Audit:
    names = [member.name for member in protocol_state.roster.members]
    seeds, true = protocol_state.seeds or {}, true_seeds(protocol_state)
    cheats = [f"{names[peer]} revealed a wrong seed." for peer in seeds if peer not in true]
    for mixed in protocol_state.mixes:
        peer, step = mixed.context.author, mixed.context.step
        if peer in true and mixed.after != deck.mix(
            mixed.before, mixed.key, true[peer], mixed.context, protocol_state.spread
        ):
            cheats.append(f"{names[peer]} did not shuffle by the committed seed at step {step}.")
    for _, illegal in open_hands(protocol_state):
        if illegal:
            name = protocol_state.roster.names[illegal.seat]
            cheats.append(f"{name} passed while another move was legal.")
    owing = (
        () if protocol_state.seeds is None else protocol_state.live
    )  # a cheat may halt the game before that
    missing = tuple(names[peer] for peer in owing if peer not in seeds)
    return Audit(tuple(dict.fromkeys(cheats)), missing)


def true_seeds(protocol_state: ProtocolState) -> dict[int, bytes]:
    return {
        peer: seed
        for peer, seed in (protocol_state.seeds or {}).items()
        if seed_commitment(seed) == protocol_state.roster.members[peer].seed_commitment
        and deck.public_key(deck.secret_key(seed)) == protocol_state.keys[peer]
    }


def open_hands(protocol_state: ProtocolState) -> Iterator[tuple[Game, Applied | None]]:
    """The game after each input, with every hand whose peer revealed its seed.

    Beside it comes the move, if only an open hand shows that it was illegal. Payments are proved
    when they are made, so that can only be a pass.
    """
    keys = {peer: deck.secret_key(seed) for peer, seed in true_seeds(protocol_state).items()}
    reader = CardReader(protocol_state.catalogue, keys)
    game = reader.new_game(protocol_state.roster, protocol_state.first)
    for given in protocol_state.inputs:
        illegal = None
        if isinstance(given, Applied):
            try:
                game.check(given.seat, given.action)
            except IllegalAction:
                illegal = given
        reader.feed(game, given)
        yield game, illegal
