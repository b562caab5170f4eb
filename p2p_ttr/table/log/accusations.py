"""The words for each way to cheat."""

from collections.abc import Mapping

from engine.phrases import Phrase, phrase
from p2p_ttr.table.errors import Deed


def accusation(deed: Deed, name: str, step: int, details: Mapping[str, str]) -> Phrase:
    facts = {"name": name, "step": step, **details}
    match deed:
        case Deed.TWO_MESSAGES:
            return phrase(
                "{name} cheated at step {step}: signed two different messages for one step.",
                **facts,
            )
        case Deed.NOT_DUE:
            return phrase(
                "{name} cheated at step {step}: sent a message ({kind}) that was not due.", **facts
            )
        case Deed.FALSE_KEY:
            return phrase(
                "{name} cheated at step {step}: gave a rogue or copied key: {cause}.", **facts
            )
        case Deed.CHANGED_COIN:
            return phrase(
                "{name} cheated at step {step}: changed a share in the draw for the first player.",
                **facts,
            )
        case Deed.PILE_MISSING:
            return phrase("{name} cheated at step {step}: did not pass on each pile.", **facts)
        case Deed.PROOF_MISSING:
            return phrase(
                "{name} cheated at step {step}: did not give one proof for each shuffled pile.",
                **facts,
            )
        case Deed.FALSE_SHUFFLE:
            return phrase("{name} cheated at step {step}: made a false shuffle: {cause}.", **facts)
        case Deed.FALSE_SHARE:
            return phrase("{name} cheated at step {step}: gave a false share: {cause}.", **facts)
        case Deed.FALSE_BLINDING:
            return phrase(
                "{name} cheated at step {step}: changed cards in a rebuild: {cause}.", **facts
            )
        case Deed.CARD_TWICE:
            return phrase("{name} cheated at step {step}: paid with one card twice.", **facts)
        case Deed.NO_SUCH_CARD:
            return phrase(
                "{name} cheated at step {step}: paid with a card that is not in the hand.", **facts
            )
        case Deed.FALSE_PAYMENT:
            return phrase(
                "{name} cheated at step {step}: paid with a card that is not in the hand: {cause}.",
                **facts,
            )
        case Deed.OTHER_CARDS:
            return phrase(
                "{name} cheated at step {step}: "
                "paid with cards not held: owed {owed}, showed {shown}.",
                **facts,
            )
        case Deed.FALSE_INHERITANCE:
            return phrase(
                "{name} cheated at step {step}: lied about a leaver's key: {cause}.", **facts
            )
        case Deed.REFUSED_KEY:
            return phrase("{name} cheated at step {step}: refused a leaver's true key.", **facts)


def fault_in_record(deed: Deed, name: str, details: Mapping[str, str]) -> Phrase:
    """Why a record that takes such a message for a true one is not valid."""
    facts = {"name": name, **details}
    match deed:
        case Deed.TWO_MESSAGES:
            return phrase("{name} signed two different messages for one step", **facts)
        case Deed.NOT_DUE:
            return phrase("{name} sent a message ({kind}) that was not due", **facts)
        case Deed.FALSE_KEY:
            return phrase("{name} gave a rogue or copied key: {cause}", **facts)
        case Deed.CHANGED_COIN:
            return phrase("{name} changed a share in the draw for the first player", **facts)
        case Deed.PILE_MISSING:
            return phrase("{name} did not pass on each pile", **facts)
        case Deed.PROOF_MISSING:
            return phrase("{name} did not give one proof for each shuffled pile", **facts)
        case Deed.FALSE_SHUFFLE:
            return phrase("{name} made a false shuffle: {cause}", **facts)
        case Deed.FALSE_SHARE:
            return phrase("{name} gave a false share: {cause}", **facts)
        case Deed.FALSE_BLINDING:
            return phrase("{name} changed cards in a rebuild: {cause}", **facts)
        case Deed.CARD_TWICE:
            return phrase("{name} paid with one card twice", **facts)
        case Deed.NO_SUCH_CARD:
            return phrase("{name} paid with a card that is not in the hand", **facts)
        case Deed.FALSE_PAYMENT:
            return phrase("{name} paid with a card that is not in the hand: {cause}", **facts)
        case Deed.OTHER_CARDS:
            return phrase("{name} paid with cards not held: owed {owed}, showed {shown}", **facts)
        case Deed.FALSE_INHERITANCE:
            return phrase("{name} lied about a leaver's key: {cause}", **facts)
        case Deed.REFUSED_KEY:
            return phrase("{name} refused a leaver's true key", **facts)
