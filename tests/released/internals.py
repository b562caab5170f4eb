"""Today's code for the wire, under the names that the first release gave it.

When something moves or is renamed, change only its import here: `import New as Old`.
"""

# ruff: noqa: F401
from p2p_ttr.deck import commit, derive
from p2p_ttr.lobby.view import map_digest
from p2p_ttr.net.codes import normal_code
from p2p_ttr.net.link import Link, greeting
from p2p_ttr.net.listing import TableInfo, from_text_record, to_text_record
from p2p_ttr.net.mdns import SERVICE
from p2p_ttr.net.pairing import DoorRefusal as Refusal
from p2p_ttr.net.pairing import DoorSign, Opening, Sealed, Share, write
from p2p_ttr.net.pairing import KeyExchange as Exchange
from p2p_ttr.session.links import _CONTACTS, _LOBBY, _TABLE
from p2p_ttr.table.log.replica import head_after
from p2p_ttr.wire.codec import pack, unpack
from p2p_ttr.wire.identity import Identity
from p2p_ttr.wire.lobby_messages import Begin, Contact, Contacts, MapFile, Talk
from p2p_ttr.wire.lobby_messages_1 import Here, Leave, LobbyMessage, Reply, Request
from p2p_ttr.wire.lobby_messages_1 import LobbySeat as Place
from p2p_ttr.wire.lobby_messages_1 import LobbyState as Gathering
from p2p_ttr.wire.messages import (
    Batch,
    Blinded,
    Dismissal,
    Entry,
    Evidence,
    Farewell,
    Frame,
    Header,
    Hello,
    Mix,
    MixProofs,
    Move,
    Payload,
    Play,
    Retirement,
    Reveal,
    Seat,
    Shares,
    Signed,
    Step,
    StepBody,
    Vote,
    Want,
)
from p2p_ttr.wire.pings import Chat, Ping
from p2p_ttr.wire.roster import Body, Roster
