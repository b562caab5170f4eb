"""The words that invite phones and answer their knocks."""

from engine.phrases import phrase, reason
from p2p_ttr.client.commands import Refused
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.phones import NOT_INVITING, PhoneKnock, PhonesStatus
from p2p_ttr.errors import Failure
from p2p_ttr.ui.phones import Phones, qr
from p2p_ttr.ui.plain.questions import folded


def phones_answer(phones: Phones, line: str) -> list[str] | None:
    """None if the line is about something else."""
    word, _, rest = folded(line).removeprefix("/").partition(" ")
    try:
        if (word, rest.strip()) == ("phones", "off"):
            phones.stop_inviting()
            return [shown(NOT_INVITING)]
        if word in ("phones", "qr"):
            phones.invite()
            return _qr_code(phones.status) if word == "qr" else _report(phones.status)
        if word in ("admit", "refuse"):
            return _answer_knock(phones, rest.strip() or "1", admitting=word == "admit")
    except (Failure, Refused) as error:
        return [tr("Not allowed. {reason}", reason=reason(error))]
    return None


def knock_lines(phones: Phones, knock: PhoneKnock) -> list[str]:
    """Knocks are answered in their order, so a later one is only announced."""
    first = _first_knock(phones)
    return _choices(first) if first and first.id == knock.id else [knock.text]


def _first_knock(phones: Phones) -> PhoneKnock | None:
    return next(iter(phones.status.knocks), None) if phones.status else None


def _choices(knock: PhoneKnock) -> list[str]:
    words = ["admit", *(f"admit {place}" for place in range(2, len(knock.ways) + 1))]
    return [
        shown(knock.text),
        *(
            tr("{command}: {meaning}", command=word, meaning=way.label)
            for word, way in zip(words, knock.ways, strict=False)
        ),
        tr("refuse: turn {name} away.", name=knock.name),
    ]


def _answer_knock(phones: Phones, number: str, *, admitting: bool) -> list[str]:
    if not (knock := _first_knock(phones)):
        return [tr("No phone is asking for a seat. Type phones to invite them.")]
    if not admitting:
        phones.turn_away(knock.id)
    elif way := {str(place): way for place, way in enumerate(knock.ways, 1)}.get(number):
        phones.admit(knock.id, way.seat)
    elif folded(knock.name) == number and knock.ways:
        phones.admit(knock.id, knock.ways[0].seat)
    else:
        return _choices(knock)
    name = knock.name
    done = (
        tr("{name} is let in.", name=name) if admitting else tr("{name} is turned away.", name=name)
    )
    following = _first_knock(phones)
    return [done, *(_choices(following) if following else ())]


def _report(status: PhonesStatus | None) -> list[str]:
    if status is None:
        return []
    invitation = status.invitation
    return [
        tr("On a phone, open {address}. Type qr for a code to scan.", address=invitation.address),
        tr("On a television, open {address}.", address=invitation.screen_address),
        tr("{command}: {meaning}", command="phones off", meaning=phrase("stop inviting")),
        *(tr("{name}: {note}", name=each.person.name, note=each.note) for each in status.seated),
        *(_choices(status.knocks[0]) if status.knocks else ()),
    ]


def _qr_code(status: PhonesStatus | None) -> list[str]:
    if status is None:
        return []
    from p2p_ttr.ui.theme import Theme  # slow to load

    url = status.invitation.url
    if Theme.detect().ascii_only:
        return ["".join("  " if dark else "##" for dark in row) for row in qr.modules(url)]
    return qr.half_blocks(url, ink_is_dark=False)
