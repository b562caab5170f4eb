"""The way into the guided first game, and what is remembered of tips."""

from contextlib import suppress

from maps.lesson import lesson_map
from p2p_ttr.client.tips import TipSettings
from p2p_ttr.errors import BadInput
from p2p_ttr.session import Solo, remember, saved_games, setting

# Whoever follows the steps of this deal meets every rule in play, is blocked once, and wins.
_SEED = "54"


def lesson_plan() -> Solo:
    return Solo(lesson_map(), 1, "easy", _SEED)


def is_first_start() -> bool:
    """Has this account yet to sit down at any table?"""
    with suppress(BadInput):
        return not setting("name") and not saved_games()
    return False


def tip_settings() -> TipSettings:
    """Those of this laptop's owner. The start screen tells of a file that can't be read."""
    settings = TipSettings(save=remember)
    with suppress(BadInput):
        settings.restore(setting)
    return settings
