"""After the game: check the revealed seeds, redo each shuffle, and replay with open hands."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine import Game, IllegalAction
from engine.phrases import Phrase, phrase, sentences
from p2p_ttr import deck
from p2p_ttr.deck import Scalar
from p2p_ttr.table.steps.card_reader import Applied, CardReader
from p2p_ttr.table.steps.protocol_state import ProtocolState
from p2p_ttr.table.steps.sealed_keys import open_keys
from p2p_ttr.wire.identity import seed_commitment


@dataclass(frozen=True, slots=True)
class Audit:
    cheats: tuple[str, ...]
    missing: tuple[str, ...]  # who owed a seed; a retired peer owes none

    @property
    def text(self) -> str:
        missing = (phrase("{name} did not reveal a seed.", name=name) for name in self.missing)
        return sentences([*self.cheats, *missing]) or phrase("ok")


def audit(protocol_state: ProtocolState) -> Audit:
    names = [member.name for member in protocol_state.roster.members]
    seeds, true = protocol_state.seeds or {}, true_seeds(protocol_state)
    cheats = [
        phrase("{name} revealed a wrong seed.", name=names[peer])
        for peer in seeds
        if peer not in true
    ]
    for mixed in protocol_state.mixes:
        peer, step = mixed.context.author, mixed.context.step
        if peer in true and mixed.after != deck.mix(
            mixed.before, mixed.key, true[peer], mixed.context, protocol_state.spread
        ):
            cheats.append(
                phrase(
                    "{name} did not shuffle by the committed seed at step {step}.",
                    name=names[peer],
                    step=step,
                )
            )
    cheats += [
        phrase("{name} took over a key that no farewell holds.", name=names[peer])
        for peer in sorted(true.keys() - _open_keys(protocol_state).keys())
    ]
    for _, illegal in open_hands(protocol_state):
        if illegal:
            seat = protocol_state.roster.names[illegal.seat]
            cheats.append(_illegal_pass(names[illegal.peer], seat))
    # A cheat may halt the game before any seed is owed.
    owing = () if protocol_state.seeds is None else protocol_state.live
    missing = tuple(names[peer] for peer in owing if peer not in seeds)
    return Audit(tuple(dict.fromkeys(cheats)), missing)


def _illegal_pass(signer: str, seat: str) -> Phrase:
    if signer == seat:
        return phrase("{name} passed while another move was legal.", name=signer)
    return phrase(
        "{name}'s laptop signed a pass for {seat} while another move was legal.",
        name=signer,
        seat=seat,
    )


def _open_keys(protocol_state: ProtocolState) -> dict[int, Scalar]:
    """The card keys that the true seeds give, those of leavers who handed theirs over included."""
    found: dict[int, Scalar] = {}
    for peer, seed in true_seeds(protocol_state).items():
        keys = {peer: deck.secret_key(seed)}
        if open_keys(keys, protocol_state.inherited.get(peer, ())) is None:
            found |= keys
    return found


def true_seeds(protocol_state: ProtocolState) -> dict[int, bytes]:
    return {
        peer: seed
        for peer, seed in (protocol_state.seeds or {}).items()
        if seed_commitment(seed) == protocol_state.roster.members[peer].seed_commitment
        and deck.public_key(deck.secret_key(seed)) == protocol_state.own_keys[peer]
    }


def open_hands(protocol_state: ProtocolState) -> Iterator[tuple[Game, Applied | None]]:
    """The game after each input, with every hand whose peer revealed its seed.

    Beside it comes the move, if only an open hand shows that it was illegal. Payments are proved
    when they are made, so that can only be a pass.
    """
    reader = CardReader(protocol_state.card_numbers, _open_keys(protocol_state))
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
