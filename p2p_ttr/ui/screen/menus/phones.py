"""The invitation to phones, and the answers to their knocks. It lies over the table's page."""

from functools import partial

from prompt_toolkit.output import ColorDepth

from engine.phrases import phrase, sentences
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.lobby_commands import StartGame
from p2p_ttr.client.people import MovePerson, RemovePerson
from p2p_ttr.client.phones import HOW_TO_COME, NOT_INVITING, PhonesStatus, SeatedPhone
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.ui.phones import Phones, qr
from p2p_ttr.ui.screen.kit.big_type import inked
from p2p_ttr.ui.screen.kit.canvas import Box, Canvas
from p2p_ttr.ui.screen.kit.lines import Line, Span, paragraph, width_of
from p2p_ttr.ui.screen.kit.widgets import BROWSER, Key, heading
from p2p_ttr.ui.screen.table_page import TablePage
from p2p_ttr.ui.theme import Theme

_TEXT_WIDTHS = 34, 60  # the least and the most
# Pure black and white where they can be had: a terminal's own may be greys.
_PAPER, _BASIC_PAPER = "fg:#000000 bg:#ffffff", "fg:ansiblack bg:ansiwhite"


class PhonesPage(TablePage):
    def __init__(self, behind: TablePage, phones: Phones) -> None:
        super().__init__(behind.shell, behind.state)
        self._behind = behind
        self._phones = phones

    @property
    def title(self) -> str:
        return tr("{page} - Ticket to Ride", page=phrase("Play on a phone"))

    @property
    def _hosting(self) -> bool:
        return bool(self.snapshot.lobby and self.snapshot.lobby.hosting)

    def draw(self, canvas: Canvas) -> None:
        status = self._phones.status
        foot = self.foot(canvas.width, [], self._keys(), [])
        height = canvas.height - len(foot)
        canvas.put(Box(0, height, canvas.width, len(foot)), foot)
        if status is None:
            return
        code = _qr_lines(status.invitation.url, self.theme)
        fits = len(code) <= height and width_of(code[0]) + _TEXT_WIDTHS[0] + 4 <= canvas.width
        side = width_of(code[0]) + 3 if fits else 0
        width = min(_TEXT_WIDTHS[1], canvas.width - side - 1)
        left, text = (canvas.width - side - width) // 2, self._text(status, width, fits)[:height]
        top = (height - max(len(text), len(code) * fits)) // 2
        if fits:
            canvas.put(Box(left, top, side, len(code)), code)
        canvas.put(Box(left + side, top, width, len(text)), text)

    def key(self, key: str) -> None:
        knock = status.knocks[0] if (status := self._phones.status) and status.knocks else None
        place = 0 if key == "y" else int(key) - 1 if key in tuple("123456789") else 99
        if knock and place < len(knock.ways):
            if self.attempt(partial(self._phones.admit, knock.id, knock.ways[place].seat)):
                self._after_admitting()
        elif knock and key == "n":
            self.attempt(partial(self._phones.turn_away, knock.id))
        elif key == "x" and (absent := self._absent()):
            number = absent.person.number
            self.send(RemovePerson(number) if self.snapshot.lobby else MovePerson(number, False))
        elif key == "enter" and not knock:
            self.shell.show(self._behind)
            if self._hosting:
                self._behind.send(StartGame())
        elif key == "s":
            self.shell.work(self._phones.stop_inviting, lambda _: self._behind.inform(NOT_INVITING))
        elif key == "w":
            self.table_key(key)
        elif key in ("escape", "i", "q"):
            self.shell.show(self._behind)

    def knock_banner(self, width: int) -> Line:
        return []

    def inform(self, text: str) -> None:
        status = self._phones.status
        if not (status and text in (status.trouble, status.awake)):
            super().inform(text)

    def _after_admitting(self) -> None:
        """In a lobby more may be about to scan."""
        status = self._phones.status
        if self.shell.page is self and not (self.snapshot.lobby or (status and status.knocks)):
            self.shell.show(self._behind)

    def _absent(self) -> SeatedPhone | None:
        status = self._phones.status
        return next((each for each in status.seated if not each.here), None) if status else None

    def _keys(self) -> list[Key]:
        status, in_lobby, keys = self._phones.status, self.snapshot.lobby, []
        if status and status.knocks:
            keys += [Key("y", phrase("let in")), Key("n", phrase("turn away"))]
        elif self._hosting:
            keys.append(Key("enter", phrase("start")))
        if absent := self._absent():
            name = absent.person.name
            meaning = (
                phrase("free {name}'s seat", name=name)
                if in_lobby
                else phrase("{name} plays on here", name=name)
            )
            keys.append(Key("x", meaning))
        back = phrase("lobby") if in_lobby else phrase("back")
        return [*keys, Key("s", phrase("stop inviting")), BROWSER, Key("escape", back)]

    def _text(self, status: PhonesStatus, width: int, has_code: bool) -> list[Line]:
        """The most pressing first, since a small window cuts it."""
        theme, invitation = self.theme, status.invitation
        no_code = phrase(
            "Type this in the browser of a phone on the same Wi-Fi. "
            "For a QR code, make this window larger, or press w."
        )
        lines = [
            heading(phrase("Play on a phone"), width, theme),
            *paragraph(shown(HOW_TO_COME if has_code else no_code), width),
            [],
            [Span(f"  {invitation.address}", theme.style("accent"))],
            [],
            *self._knock_lines(status, width),
        ]
        for phone in status.seated:
            style = theme.style("good" if phone.here else "warn")
            lines.append([Span(f"{phone.person.name}  ", "bold"), Span(shown(phone.note), style)])
        lines += [[]] * bool(status.seated)
        if status.trouble:
            lines += [*paragraph(shown(status.trouble), width, theme.style("warn")), []]
        elif self._absent():
            advice = tr("A flat phone? Scan with another, and give the same name.")
            lines += [*paragraph(advice, width), []]
        return [
            *lines,
            *paragraph(tr("The board with no hands, for a television:"), width),
            [Span(f"  {invitation.screen_address}", "bold")],
            *self._for_laptops(width),
            [],
            *paragraph(shown(status.awake), width, theme.style("dim")),
        ]

    def _for_laptops(self, width: int) -> list[Line]:
        """This page hides the lobby's own invitation."""
        now = self.snapshot
        if not (now.lobby and now.invitation and now.invitation.addresses):
            return []
        text = tr(
            "Friends with ttr-peer join {address}, with the table code:",
            address=now.invitation.addresses[0],
        )
        return [[], *paragraph(text, width), [Span(f"  {now.invitation.code}", "bold")]]

    def _knock_lines(self, status: PhonesStatus, width: int) -> list[Line]:
        if not status.knocks:
            return []
        (knock, *later), theme = status.knocks, self.theme
        keys = [
            Key(str(place) if place > 1 else "y", way.label)
            for place, way in enumerate(knock.ways, 1)
        ]
        lines = paragraph(shown(knock.text), width, f"{theme.style('warn')} reverse")
        for key in (*keys, Key("n", phrase("Turn away"))):
            lines.append([Span("  "), *key.line(theme, self.key)])
        return [*lines, *([Span(shown(each.text), theme.style("dim"))] for each in later[:2]), []]


def banner_text(status: PhonesStatus, now: Snapshot) -> str:
    """For the pages that this one is not over."""
    if status.knocks:
        return sentences([status.knocks[0].text, phrase("Press i to answer.")])
    if not status.reminder or now.asked is not None or now.waiting_for:
        return ""
    return sentences([status.reminder, phrase("Press i for what to do.")])


def _qr_lines(url: str, theme: Theme) -> list[Line]:
    """With no colours, the terminal is taken to be dark. Phones read a negative too."""
    rich = theme.depth in (ColorDepth.DEPTH_8_BIT, ColorDepth.DEPTH_24_BIT)
    paper = _PAPER if rich else _BASIC_PAPER if theme.coloured else ""
    if theme.ascii_only:
        rows = [
            "".join("  " if dark == (not paper) else "##" for dark in row)
            for row in qr.modules(url)
        ]
        return inked(rows, paper)
    return [[Span(row, paper)] for row in qr.half_blocks(url, ink_is_dark=bool(paper))]
