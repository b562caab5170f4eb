"""People who sit at this laptop from a browser on the LAN, as every front end knows them."""

from p2p_ttr.ui.phones.devices import Device
from p2p_ttr.ui.phones.phones import Phones

__all__ = ["Device", "Phones"]
