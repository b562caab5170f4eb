"""Runs one laptop's part in a game. Front ends use only the names here, and `client`."""

from p2p_ttr.lobby.refusals import NameTaken
from p2p_ttr.net import Address, FoundTable, TooManyGuesses, WrongCode, normal_code, parse_address
from p2p_ttr.session.menus import (
    JoinPrompt,
    find_tables,
    prefer_browser,
    prefers_browser,
    unfinished_games,
)
from p2p_ttr.session.plans import BOT_PACE, Host, Join, Plan, Resume, Setup, Solo
from p2p_ttr.session.session import Session
from p2p_ttr.session.sessions import Sessions
from p2p_ttr.session.subscription import Subscription
from p2p_ttr.store.games import SavedGame, saved_games
from p2p_ttr.store.home import cache_dir
from p2p_ttr.store.page_link import LOOPBACK, PageLink, kept_link, move_link
from p2p_ttr.store.settings import remember_name, remembered_name

__all__ = [
    "BOT_PACE",
    "LOOPBACK",
    "Address",
    "FoundTable",
    "Host",
    "Join",
    "JoinPrompt",
    "NameTaken",
    "PageLink",
    "Plan",
    "Resume",
    "SavedGame",
    "Session",
    "Sessions",
    "Setup",
    "Solo",
    "Subscription",
    "TooManyGuesses",
    "WrongCode",
    "cache_dir",
    "find_tables",
    "kept_link",
    "move_link",
    "normal_code",
    "parse_address",
    "prefer_browser",
    "prefers_browser",
    "remember_name",
    "remembered_name",
    "saved_games",
    "unfinished_games",
]
