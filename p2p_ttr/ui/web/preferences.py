"""What a person has chosen outside any one game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from maps import DEFAULT_MAP, GameMap, load_map
from p2p_ttr.catalogues import codes, named
from p2p_ttr.client.tips import TipSettings
from p2p_ttr.errors import BadInput
from p2p_ttr.session import Setup, remember, remembered_name, setting
from p2p_ttr.ui.web.requests import PageRequest

THEMES = ("system", "light", "dark")
SOUNDS = ("on", "off")


@dataclass
class Preferences:
    name: str = ""  # as typed
    theme: str = THEMES[0]
    sound: str = SOUNDS[0]
    game_map: GameMap = field(default_factory=lambda: load_map(DEFAULT_MAP))
    own_map: GameMap | None = None  # the last that was dropped on the page
    keep: Callable[[str, str], object] = remember  # a phone's never reach this laptop's settings
    language: str = ""  # its code; the laptop's own page has none, and speaks as its terminal does
    tips: TipSettings = field(init=False)

    def __post_init__(self) -> None:
        self.tips = TipSettings(save=lambda key, value: self.keep(key, value))

    @classmethod
    def remembered(cls, setup: Setup) -> "Preferences":
        """The start screen says what is wrong with a settings file that can't be read."""
        chosen = cls(setup.name)
        with suppress(BadInput):
            chosen.name = setup.name or remembered_name()
            chosen.restore(setting)
        chosen.language = ""  # `--lang` comes before the setting
        return chosen

    def restore(self, kept: Callable[[str], str]) -> None:
        theme, sound = (kept(key).strip().casefold() for key in ("theme", "sound"))
        self.theme = theme if theme in THEMES else self.theme
        self.sound = sound if sound in SOUNDS else self.sound
        self.language = named(kept("language"))
        self.tips.restore(kept)

    def change(self, request: PageRequest) -> None:
        if (key := request.text("do")) == "theme":
            self.theme = request.one_of(THEMES)
        elif key == "language":
            self.language = request.one_of(codes())
        else:
            self.sound = request.one_of(SOUNDS)
        self.keep(key, request.text())
