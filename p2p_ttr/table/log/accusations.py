"""The words for each way to cheat."""

from collections.abc import Mapping

from engine.phrases import Phrase, phrase
from p2p_ttr.table.errors import Deed


def accusation(deed: Deed, name: str, step: int, details: Mapping[str, str]) -> Phrase:
    match deed:
        case Deed.TWO_MESSAGES:
            return phrase(
                "{name} cheated at step {step}: signed two different messages for one step.",
                name=name,
                step=step,
            )
        case Deed.NOT_DUE:
            return phrase(
                "{name} cheated at step {step}: sent a message ({kind}) that was not due.",
                name=name,
                step=step,
                kind=details["kind"],
            )
        case Deed.FALSE_KEY:
            return phrase(
                "{name} cheated at step {step}: gave a rogue or copied key: {cause}.",
                name=name,
                step=step,
                cause=details["cause"],
            )
        case Deed.CHANGED_COIN:
            return phrase(
                "{name} cheated at step {step}: changed a share in the draw for the first player.",
                name=name,
                step=step,
            )
        case Deed.PILE_MISSING:
            return phrase(
                "{name} cheated at step {step}: did not pass on each pile.", name=name, step=step
            )
        case Deed.PROOF_MISSING:
            return phrase(
                "{name} cheated at step {step}: did not give one proof for each shuffled pile.",
                name=name,
                step=step,
            )
        case Deed.FALSE_SHUFFLE:
            return phrase(
                "{name} cheated at step {step}: made a false shuffle: {cause}.",
                name=name,
                step=step,
                cause=details["cause"],
            )
        case Deed.FALSE_SHARE:
            return phrase(
                "{name} cheated at step {step}: gave a false share: {cause}.",
                name=name,
                step=step,
                cause=details["cause"],
            )
        case Deed.FALSE_BLINDING:
            return phrase(
                "{name} cheated at step {step}: changed cards in a rebuild: {cause}.",
                name=name,
                step=step,
                cause=details["cause"],
            )
        case Deed.CARD_TWICE:
            return phrase(
                "{name} cheated at step {step}: paid with one card twice.", name=name, step=step
            )
        case Deed.NO_SUCH_CARD:
            return phrase(
                "{name} cheated at step {step}: paid with a card that is not in the hand.",
                name=name,
                step=step,
            )
        case Deed.FALSE_PAYMENT:
            return phrase(
                "{name} cheated at step {step}: paid with a card that is not in the hand: {cause}.",
                name=name,
                step=step,
                cause=details["cause"],
            )
        case Deed.OTHER_CARDS:
            return phrase(
                "{name} cheated at step {step}: "
                "paid with cards not held: owed {owed}, showed {shown}.",
                name=name,
                step=step,
                owed=details["owed"],
                shown=details["shown"],
            )
        case Deed.FALSE_INHERITANCE:
            return phrase(
                "{name} cheated at step {step}: lied about a leaver's key: {cause}.",
                name=name,
                step=step,
                cause=details["cause"],
            )
        case Deed.REFUSED_KEY:
            return phrase(
                "{name} cheated at step {step}: refused a leaver's true key.", name=name, step=step
            )


def fault_in_record(deed: Deed, name: str, details: Mapping[str, str]) -> Phrase:
    """Why a record that takes such a message for a true one is not valid."""
    match deed:
        case Deed.TWO_MESSAGES:
            return phrase("{name} signed two different messages for one step", name=name)
        case Deed.NOT_DUE:
            return phrase(
                "{name} sent a message ({kind}) that was not due", name=name, kind=details["kind"]
            )
        case Deed.FALSE_KEY:
            return phrase(
                "{name} gave a rogue or copied key: {cause}", name=name, cause=details["cause"]
            )
        case Deed.CHANGED_COIN:
            return phrase("{name} changed a share in the draw for the first player", name=name)
        case Deed.PILE_MISSING:
            return phrase("{name} did not pass on each pile", name=name)
        case Deed.PROOF_MISSING:
            return phrase("{name} did not give one proof for each shuffled pile", name=name)
        case Deed.FALSE_SHUFFLE:
            return phrase("{name} made a false shuffle: {cause}", name=name, cause=details["cause"])
        case Deed.FALSE_SHARE:
            return phrase("{name} gave a false share: {cause}", name=name, cause=details["cause"])
        case Deed.FALSE_BLINDING:
            return phrase(
                "{name} changed cards in a rebuild: {cause}", name=name, cause=details["cause"]
            )
        case Deed.CARD_TWICE:
            return phrase("{name} paid with one card twice", name=name)
        case Deed.NO_SUCH_CARD:
            return phrase("{name} paid with a card that is not in the hand", name=name)
        case Deed.FALSE_PAYMENT:
            return phrase(
                "{name} paid with a card that is not in the hand: {cause}",
                name=name,
                cause=details["cause"],
            )
        case Deed.OTHER_CARDS:
            return phrase(
                "{name} paid with cards not held: owed {owed}, showed {shown}",
                name=name,
                owed=details["owed"],
                shown=details["shown"],
            )
        case Deed.FALSE_INHERITANCE:
            return phrase(
                "{name} lied about a leaver's key: {cause}", name=name, cause=details["cause"]
            )
        case Deed.REFUSED_KEY:
            return phrase("{name} refused a leaver's true key", name=name)
