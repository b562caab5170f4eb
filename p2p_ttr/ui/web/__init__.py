"""The game in a browser, served by one's own peer. Python draws; the script only shows."""

from p2p_ttr.ui.web.server import PageLink, PageServer

__all__ = ["PageLink", "PageServer"]
