"""The real program with one thing changed: `python -m tests.session.altered CHANGE COMMAND...`."""

import os
import sys
from unittest.mock import patch

from p2p_ttr.cli import main
from p2p_ttr.lobby import guest
from p2p_ttr.lobby.host import LobbyHost
from p2p_ttr.lobby.lobby import Lobby
from p2p_ttr.session import links
from p2p_ttr.session.loop import SessionLoop
from p2p_ttr.store.entry_file import EntryWriter
from p2p_ttr.table.turn_taking import TurnTaking
from p2p_ttr.wire.lobby_messages import MapFile
from p2p_ttr.wire.messages import Shares

DIED = 9


def program(change):
    return (sys.executable, "-m", __name__, change.__name__)


def _replace(owner, name, new):
    """Fails if the name is gone, as an assignment would not."""
    patch.object(owner, name, new).start()


def _die(*_):
    os._exit(DIED)


def speaks_another_protocol():
    links.PROTOCOL += 1


def sends_a_broken_map():
    def broken(self):
        return MapFile(self.seating.game_map.text.replace('to = "Fernhill"', 'to = "Atlantis"'), "")

    _replace(LobbyHost, "_map_file", property(broken))


def waits_long_for_the_host():
    guest.HOST_PATIENCE *= 20


def dies_before_sending_the_header():
    _replace(SessionLoop, "_sit_down", _die)


def dies_on_getting_the_header():
    _replace(Lobby, "_on_header", _die)


def dies_with_its_shuffle_saved_but_not_sent():
    append = EntryWriter.append

    def append_and_die(self, entry):
        append(self, entry)
        if self._path.stem == "journal" and b"Mix" in entry:
            _die()

    _replace(EntryWriter, "append", append_and_die)


def gives_a_false_share():
    sign = TurnTaking._sign

    def sign_falsely(self, payload):
        if isinstance(payload, Shares) and len(self._replica.game.state.log) > 5:
            data = bytearray(payload.data)
            data[-32] ^= 1
            payload = Shares(bytes(data))
        sign(self, payload)

    _replace(TurnTaking, "_sign", sign_falsely)


if __name__ == "__main__":
    globals()[sys.argv[1]]()
    sys.exit(main(sys.argv[2:]))
