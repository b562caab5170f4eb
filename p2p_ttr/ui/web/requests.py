"""What a page sends: one flat JSON object of strings, whose `do` names what is wanted."""

from collections.abc import Collection

import msgspec

from engine.phrases import phrase
from p2p_ttr.errors import BadInput

_decoder = msgspec.json.Decoder(dict[str, str])


class BadRequest(BadInput):
    def __init__(self) -> None:
        super().__init__(phrase("The page sent something that makes no sense here. Reload it."))


class PageRequest:
    def __init__(self, data: str | bytes) -> None:
        try:
            self._fields = _decoder.decode(data)
        except (msgspec.DecodeError, UnicodeError):
            raise BadRequest from None

    def text(self, name: str = "value") -> str:
        return self._fields.get(name, "")

    def one_of(self, words: Collection[str]) -> str:
        if self.text() not in words:
            raise BadRequest
        return self.text()

    def number(self, name: str = "value", below: int = 2**63) -> int:
        text = self.text(name)
        if not (text.isascii() and text.isdecimal() and int(text) < below):
            raise BadRequest
        return int(text)
