"""What is served beyond loopback, once phones are invited: their seats, and the table screen."""

from p2p_ttr.ui.web.lan.server import LanServer

__all__ = ["LanServer"]
