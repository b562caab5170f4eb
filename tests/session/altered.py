"""The real program with one thing changed: `python -m tests.session.altered CHANGE COMMAND...`."""

import os
import sys
import time
from unittest.mock import patch

from p2p_ttr import net
from p2p_ttr.cli import main
from p2p_ttr.lobby import guest, seating
from p2p_ttr.lobby.host import LobbyHost
from p2p_ttr.lobby.lobby import Lobby
from p2p_ttr.session import alerts, links, running_game
from p2p_ttr.session.loop import SessionLoop
from p2p_ttr.store.entry_file import EntryWriter
from p2p_ttr.table import hurry, stalling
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


def speaks_only_protocol_1():
    """As the first release does."""
    knock = net.knock
    _replace(links, "PROTOCOL", 1)
    _replace(seating, "PROTOCOL", 1)

    def old_knock(doors, code, protocol, _, older, **options):
        return knock(doors, code, protocol, older[1], **options)

    _replace(net, "knock", old_knock)


def begins_another_game():
    work = LobbyHost.work

    def with_the_host_first(host):
        if work(host):
            host.seating.first = host.seating.seats[0].name
            return host.seating.header()
        return None

    _replace(LobbyHost, "work", with_the_host_first)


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


def finds_two_seconds_long():
    for module in (stalling, hurry):
        _replace(module, "STALL_AFTER", 2.0)
    for module in (hurry, alerts):
        _replace(module, "WARNING", 2.0)


def has_its_clock_set_back():
    time_ns = time.time_ns
    _replace(time, "time_ns", lambda: time_ns() - 3600 * 10**9)


def does_not_linger():
    _replace(running_game, "LINGER", 0.0)


def dies_once_another_has_the_score():
    end_step = TurnTaking._end_step

    def end_all_but_the_last(self):
        replica = self._replica
        if not replica.game or replica.game.state.phase != "over":
            return end_step(self)
        if any(ping.step > replica.step for ping in self._ballot._presence.pings.values()):
            _die()
        return False

    _replace(TurnTaking, "_end_step", end_all_but_the_last)


if __name__ == "__main__":
    globals()[sys.argv[1]]()
    sys.exit(main(sys.argv[2:]))
