"""Runs one laptop's part in a game. Front ends use only the names here, and `client`."""

from p2p_ttr.lobby.refusals import NameTaken
from p2p_ttr.net import Address, FoundTable, TooManyGuesses, WrongCode, normal_code, parse_address
from p2p_ttr.net.addresses import own_addresses
from p2p_ttr.net.host_limits import HostLimits, Rate
from p2p_ttr.session.menus import (
    BadField,
    JoinPrompt,
    TableList,
    can_be_opened,
    field_at_fault,
    find_tables,
    join_plan,
    map_of,
    players_text,
    prefer_browser,
    prefers_browser,
    table_facts,
    unfinished_games,
    with_friends,
    with_name,
)
from p2p_ttr.session.plans import BOT_PACE, Host, Join, Plan, Resume, Setup, Solo
from p2p_ttr.session.session import Session
from p2p_ttr.session.sessions import Sessions
from p2p_ttr.session.subscription import KEYBOARD, Subscription
from p2p_ttr.store.games import SavedGame, saved_games, unreadable_games
from p2p_ttr.store.home import cache_dir
from p2p_ttr.store.page_link import LOOPBACK, PageLink, kept_link, move_link, new_secret
from p2p_ttr.store.phone_links import KeptPhone, PhoneLinks, keep_phone_links, kept_phone_links
from p2p_ttr.store.settings import remember, remember_name, remembered_name, setting

__all__ = [
    "BOT_PACE",
    "KEYBOARD",
    "LOOPBACK",
    "Address",
    "BadField",
    "FoundTable",
    "Host",
    "HostLimits",
    "Join",
    "JoinPrompt",
    "KeptPhone",
    "NameTaken",
    "PageLink",
    "PhoneLinks",
    "Plan",
    "Rate",
    "Resume",
    "SavedGame",
    "Session",
    "Sessions",
    "Setup",
    "Solo",
    "Subscription",
    "TableList",
    "TooManyGuesses",
    "WrongCode",
    "cache_dir",
    "can_be_opened",
    "field_at_fault",
    "find_tables",
    "join_plan",
    "keep_phone_links",
    "kept_link",
    "kept_phone_links",
    "map_of",
    "move_link",
    "new_secret",
    "normal_code",
    "own_addresses",
    "parse_address",
    "players_text",
    "prefer_browser",
    "prefers_browser",
    "remember",
    "remember_name",
    "remembered_name",
    "saved_games",
    "setting",
    "table_facts",
    "unfinished_games",
    "unreadable_games",
    "with_friends",
    "with_name",
]
