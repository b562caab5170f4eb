"""The game in a browser, served by one's own peer. Python draws; the script only shows."""

from p2p_ttr.session import PageLink
from p2p_ttr.ui.web.server import PageServer

__all__ = ["PageLink", "PageServer"]
