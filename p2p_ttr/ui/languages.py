"""The language of this laptop's own screens, which follows whoever is at its keyboard."""

from p2p_ttr.catalogues import catalogue, codes
from p2p_ttr.client.language import laptop_language, set_laptop_language
from p2p_ttr.client.snapshot import OWNER, Snapshot
from p2p_ttr.session import remember


def language_names() -> dict[str, str]:
    """By code, each in the language itself."""
    return {code: catalogue(code).name for code in codes()}


class KeyboardLanguages:
    """Only the owner's choice is saved. Whoever has made none reads the owner's."""

    def __init__(self) -> None:
        self._person = OWNER
        self._chosen: dict[int, str] = {}

    def choose(self, code: str) -> None:
        self._chosen[self._person] = code
        set_laptop_language(code)
        if self._person == OWNER:
            remember("language", code)

    def choose_next(self) -> None:
        known = codes()
        self.choose(known[(known.index(laptop_language()) + 1) % len(known)])

    def follow(self, now: Snapshot) -> None:
        """With each snapshot of the keyboard. A curtain speaks to the person whom it calls."""
        person = now.called if now.person is None else now.person
        if not now.sharers:
            person = OWNER
        if person is not None and person != self._person:
            if self._person == OWNER:
                self._chosen[OWNER] = laptop_language()
            self._person = person
            set_laptop_language(self._chosen.get(person, self._chosen[OWNER]))


keyboard_languages = KeyboardLanguages()
