"""Tips as lines, with the words to type."""

from engine.phrases import sentences
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.client.tips import Guide, Tip, TipSettings, Topic
from p2p_ttr.ui.plain.commands import as_command, own_view
from p2p_ttr.ui.plain.questions import NotUnderstood, folded


def tip_lines(guide: Guide, now: Snapshot) -> list[str]:
    """Lines stay where they are, so a tip that leads on needs no key."""
    lines: list[str] = []
    while tip := guide.tip(now):
        lines += _lines(tip, now)
        if not tip.leads_on:
            break
        guide.dismiss(now)
    return lines


def turn_tips(settings: TipSettings, text: str) -> str:
    if (word := folded(text)) not in ("", "on", "off"):
        raise NotUnderstood(tr("Type tips on, or tips off."))
    settings.turn(word == "on" if word else not settings.on)
    return shown(settings.text)


def _lines(tip: Tip, now: Snapshot) -> list[str]:
    lines = [tr("Tip. {title}: {text}", title=tip.title, text=tip.text)] if tip.text else []
    if tip.step:
        command = tr("Type: {command}", command=as_command(own_view(now), tip.step.move))
        lines.append(shown(sentences([tip.step.text, command])))
    if tip.topic is Topic.FRIENDS:
        host, join = (f"{now.program} {word} --plain" for word in ("host", "join"))
        lines.append(tr("Type quit. Then run `{host}`, or `{join}`.", host=host, join=join))
    return lines
