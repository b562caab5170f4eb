"""Stopping and going on, under a real shell with job control."""

import os
import re
import signal
import sys
from contextlib import contextmanager

import pytest

from tests.terminal import Terminal, termios
from tests.ui.screen.players import address_of, host, solo

_SHELL = ("sh", "-c", 'PS1="ready> " ENV= exec sh -i', "sh")


def screen_modes(me):
    found = (re.findall(rf"\x1b\[\?{mode}([hl])", me.raw) for mode in (1049, 1000, 2004))
    return "".join(switches[-1] for switches in found)


def line_modes(me):
    return termios.tcgetattr(me.child.child_fd)


@contextmanager
def job(home, launcher=""):
    with Terminal(home=home, prefix=_SHELL) as me:
        me.see("ready>")
        found = line_modes(me)
        me.send(f"{launcher} '{sys.executable}' -m p2p_ttr solo --map new-york --name Mina\n")
        me.see("CHOOSE TICKETS")
        yield me, os.tcgetpgrp(me.child.child_fd), found


def command(me, line, answer):
    start = len(me.raw)
    me.send(f"{line}\n")
    me.until(lambda: re.search(answer, me.raw[start:]), repr(answer))


def test_every_stop_gives_the_terminal_back_and_fg_takes_it_again(tmp_path):
    with job(tmp_path) as (me, pid, found):
        ours = line_modes(me)
        for stop in ("\x1a", signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU, signal.SIGSTOP):
            start = len(me.raw)
            me.send(stop) if stop == "\x1a" else os.kill(pid, stop)
            me.until(lambda start=start: "ready>" in me.raw[start:])
            if stop == signal.SIGSTOP:
                termios.tcsetattr(me.child.child_fd, termios.TCSANOW, found)  # as most shells do
            else:
                assert (screen_modes(me), line_modes(me)) == ("lll", found)
            command(me, "fg", "CHOOSE TICKETS")
            assert (screen_modes(me), line_modes(me)) == ("hhh", ours)
            me.press("?")
            me.see("On the map")
            me.press("escape")
        me.send("\x03")
        me.until(lambda: "ready>" in me.printed)
        assert (screen_modes(me), line_modes(me)) == ("lll", found)


def test_under_a_launcher_bg_stops_the_whole_job_until_fg(tmp_path):
    with job(tmp_path, """sh -c '"$@"; true' sh""") as (me, _, found):
        me.send("\x1a")
        me.until(lambda: "ready>" in me.printed)
        command(me, "bg; wait; jobs", "Stopped")
        assert (screen_modes(me), line_modes(me)) == ("lll", found)
        command(me, "fg", "CHOOSE TICKETS")
        assert screen_modes(me) == "hhh"


def test_a_suspended_game_ends_when_it_is_killed(tmp_path):
    with job(tmp_path) as (me, pid, found):
        me.send("\x1a")
        me.until(lambda: "ready>" in me.printed)
        command(me, f"kill {pid}; bg", "ttr-peer resume")
        assert (screen_modes(me), line_modes(me)) == ("lll", found)


@pytest.mark.parametrize("name", ["SIGQUIT", "SIGUSR1"])
def test_rarer_endings_give_the_terminal_back(tmp_path, name):
    with solo(tmp_path) as me:
        me.see("CHOOSE TICKETS")
        me.child.kill(signal.Signals[name])
        assert me.finish() == 128 + signal.Signals[name]
        assert screen_modes(me) == "lll"
        assert me.child.getecho()


def test_ctrl_z_says_why_not_at_a_table_and_with_no_shell(tmp_path):
    with host(tmp_path) as mina:
        address_of(mina)
        mina.send("\x1a")
        mina.see("would cut you off from the table")
    with solo(tmp_path) as me:
        me.see("CHOOSE TICKETS")
        me.send("\x1a")
        me.see("can't suspend")
