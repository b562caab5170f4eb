"""What has happened: read out, shown as motion, and kept in the log."""

from itertools import groupby

from engine import Draw, Tickets
from engine.events import Moved, RowWiped, TunnelTried
from p2p_ttr.client.news import News, latest_first
from p2p_ttr.ui.web.game.model import TableModel
from p2p_ttr.ui.web.screen import Parts

_TOLD = 8
_LOG_PAGE = 20


def told_parts(model: TableModel) -> Parts:
    """A screen reader says each new one, and the script plays its cue."""
    return {
        f"told/{news.number}": model.draw("told", news=news, cue=_cue(news))
        for news in model.now.news[-_TOLD:]
        if not news.old
    }


def log_parts(model: TableModel) -> Parts:
    """In pages, so that a move sends only the last."""
    oldest_first = reversed([*latest_first(model.now.news)])
    return {
        f"log/{page}": model.draw("log_page", lines=list(lines))
        for page, lines in groupby(oldest_first, lambda news: news.number // _LOG_PAGE)
    }


def _cue(news: News) -> dict[str, object]:
    match news.event:
        case Moved(action=Draw(slot)):
            source = "deck" if slot is None else f"slot-{slot}"
            return {"from": source, "card": news.card or "back"}
        case Moved(action=Tickets()):
            return {"from": "ticket-pile", "card": "tickets"}
        case RowWiped():
            return {"wiped": ""}
        case TunnelTried():
            return {"turned": " ".join(news.event.revealed)}
    return {}
