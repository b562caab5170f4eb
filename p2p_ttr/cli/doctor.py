"""Say why laptops can't find or reach each other, and what to do."""

import argparse
import asyncio
import json
import sys
import textwrap
from dataclasses import asdict, dataclass
from typing import Literal

from p2p_ttr import net
from p2p_ttr.advice import own_command
from p2p_ttr.errors import Failure
from p2p_ttr.wire.messages import PROTOCOL

_LISTEN_SECONDS = 2.5
_KINDS = {
    "lan": "local network",
    "self-assigned": "self-assigned: no router gave it",
    "vpn": "VPN",
    "virtual": "containers or virtual machines",
    "loopback": "this machine only",
}
_FIREWALL = {
    "Windows": "On Windows, set the Wi-Fi's network profile to Private, and tick Python under "
    "Windows Security > Firewall & network protection > Allow an app through firewall.",
    "macOS": "On macOS, allow Python in System Settings > Network > Firewall > Options, and your "
    "terminal in Privacy & Security > Local Network.",
    "Linux": "On Linux, let the LAN in with 'sudo ufw allow from {subnet}' or "
    "'sudo firewall-cmd --zone=trusted --add-source={subnet}'.",
}
_VPN = "Turn the VPN off while you play, or switch on its setting that allows the local network."
_ISOLATION = (
    "Guest, hotel and campus Wi-Fi often keeps laptops apart (client isolation). "
    "Put every laptop on one phone's hotspot; the game needs no internet."
)
_BY_ADDRESS = (
    f"Joining works without discovery: '{own_command()} join ADDRESS', as the host shows it."
)


@dataclass(frozen=True)
class Finding:
    check: Literal["adapters", "listening", "discovery", "address"]
    status: Literal["ok", "note", "problem"]
    text: str
    next_steps: tuple[str, ...] = ()


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("address", nargs="?", metavar="ADDRESS", help="a table's HOST[:PORT]")
    parser.add_argument("--bind", metavar="ADDRESS", help="test only this address of mine")
    parser.add_argument("--no-discovery", action="store_true", help="don't test discovery")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    target = None if args.address is None else net.parse_address(args.address)
    doctor = _Doctor(net.bound_address(args.bind))
    with asyncio.Runner(loop_factory=net.new_loop) as runner:
        findings = runner.run(doctor.examine(target, discovery=not args.no_discovery))
    healthy = all(finding.status != "problem" for finding in findings)
    if args.json:
        report = {
            "ok": healthy,
            "adapters": [adapter._asdict() for adapter in doctor.adapters],
            "findings": [asdict(finding) for finding in findings],
        }
        print(json.dumps(report))
    else:
        _print(doctor.adapters, findings)
    return 0 if healthy else Failure.status


def _print(adapters: list[net.Adapter], findings: list[Finding]) -> None:
    print("Adapters")
    for adapter in adapters:
        print(f"  {adapter.address:<15}  {adapter.name} ({_KINDS[adapter.kind]})")
    print()
    for finding in findings:
        print(_hang(f"{finding.status:<9}", finding.text))
    if steps := dict.fromkeys(step for finding in findings for step in finding.next_steps):
        print("\nWhat to try")
        for number, step in enumerate(steps, 1):
            print(_hang(f"{number:>3}. ", step))


def _hang(label: str, text: str) -> str:
    indent = " " * len(label)
    return textwrap.fill(
        text, 79, initial_indent=label, subsequent_indent=indent, break_on_hyphens=False
    )


class _Doctor:
    def __init__(self, bind: str | None) -> None:
        self._bind = bind
        self.adapters = net.adapters()
        self._lans = [each for each in self.adapters if each.kind in ("lan", "self-assigned")]
        self._vpns = [each for each in self.adapters if each.kind == "vpn"]

    async def examine(self, target: net.Address | None, *, discovery: bool) -> list[Finding]:
        findings = self._check_adapters() + await self._check_listening()
        checks = [self._check_discovery()] if discovery else []
        checks += [self._check_address(target)] if target else []
        for more in await asyncio.gather(*checks):
            findings += more
        return findings

    def _check_adapters(self) -> list[Finding]:
        if self._bind:
            text = f"Only {self._bind} is tested, because of --bind."
            return [Finding("adapters", "note", text)]
        if self._lans:
            text = f"This machine is on a local network as {self._lans[0].address}."
            findings = [Finding("adapters", "ok", text)]
        else:
            text = "This machine seems to be on no local network."
            step = "Join the same Wi-Fi or wired network as the other players."
            findings = [Finding("adapters", "problem", text, (step,))]
        for vpn in self._vpns:
            text = f"{vpn.name} looks like a VPN, which may hide the local network."
            findings.append(Finding("adapters", "note", text, (_VPN,)))
        return findings

    async def _check_listening(self) -> list[Finding]:
        try:
            door = await net.Door.open(
                self._bind,
                None,
                code=net.new_code(),
                protocol=PROTOCOL,
                mesh_port=0,
                link_key=bytes(32),
                on_knock=lambda _: b"",
                on_refused=lambda _: None,
            )
        except Failure as failure:
            return [Finding("listening", "problem", str(failure), self._firewall(here=True))]
        address = net.Address(net.own_addresses(self._bind)[0], door.port)
        try:
            await net.ask_door(address, bind=self._bind)
        except net.NoAnswer as silence:
            text = f"This machine can't reach itself: {silence.what_happened}."
            return [Finding("listening", "problem", text, (*self._firewall(here=True), _VPN))]
        finally:
            await door.close()
        text = f"A table can listen on {address}. Only a test from another laptop shows whether "
        text += "a firewall lets others in: host here, and run 'ttr-peer doctor ADDRESS' there."
        findings = [Finding("listening", "ok", text)]
        if door.port != net.DEFAULT_PORT:
            text = f"Port {net.DEFAULT_PORT} is in use, so a new table will show another port."
            findings.append(Finding("listening", "note", text))
        return findings

    async def _check_discovery(self) -> list[Finding]:
        works, tables = await net.scan(self._bind, _LISTEN_SECONDS)
        if tables:
            return list(await asyncio.gather(*map(self._check_table, tables)))
        if works:
            text = "Discovery works on this machine, but no table was heard. "
            text += "If one is open, something between the laptops is in the way."
            steps = (_BY_ADDRESS, *self._firewall(here=True), _VPN, _ISOLATION)
            return [Finding("discovery", "note", text, steps)]
        text = "Discovery (mDNS, UDP port 5353) is blocked on this machine."
        return [Finding("discovery", "problem", text, (_BY_ADDRESS, *self._firewall(here=True)))]

    async def _check_table(self, table: net.FoundTable) -> Finding:
        name = f"{table.info.host}'s table ({table.info.map})"
        try:
            address = await net.reach_door(table.addresses, table.info.link_key, bind=self._bind)
        except net.NoAnswer as silence:
            text = f"{name} is announced, but {silence.what_happened}."
            return Finding("discovery", "problem", text, (*self._firewall(here=False), _VPN))
        return Finding("discovery", "ok", f"{name} is announced, and answers at {address}.")

    async def _check_address(self, target: net.Address) -> list[Finding]:
        try:
            sign = await net.ask_door(target, bind=self._bind)
        except net.NoAnswer as silence:
            text = f"No table answered: {silence.what_happened}."
            return [Finding("address", "problem", text, self._steps_for(target, silence))]
        if sign.protocol != PROTOCOL:
            text = f"The table at {target} has protocol version {sign.protocol}, "
            text += f"and this program has {PROTOCOL}."
            older = "that laptop" if sign.protocol < PROTOCOL else "this laptop"
            return [Finding("address", "problem", text, (f"Update ttr-peer on {older}.",))]
        findings = [Finding("address", "ok", f"A table answers at {target}.")]
        links = net.Address(target.host, sign.mesh_port)
        if not await net.takes_connections(links, bind=self._bind):
            text = f"Its second port, {links}, which carries the game, can't be reached. "
            text += "You can play only if that laptop can connect to this one."
            findings.append(Finding("address", "problem", text, self._firewall(here=False)))
        return findings

    def _steps_for(self, target: net.Address, silence: net.NoAnswer) -> tuple[str, ...]:
        steps = ["Check that the table is open, and compare the address and port with its screen."]
        if silence.machine_answered:
            return (*steps, *self._firewall(here=False))
        if target.host[-1].isdigit() and not any(a.is_beside(target.host) for a in self.adapters):
            steps.append(f"{target.host} is on none of this machine's networks: join its Wi-Fi.")
        return (*steps, *self._firewall(here=False), _VPN, _ISOLATION)

    def _firewall(self, *, here: bool) -> tuple[str, ...]:
        """Advice for this system, or for all of them when the firewall is another laptop's."""
        own = {"win32": "Windows", "darwin": "macOS"}.get(sys.platform, "Linux")
        subnet = self._lans[0].subnet if self._lans else "SUBNET"
        whose = "This laptop's" if here else "The host's"
        advice = " ".join(_FIREWALL[system] for system in ([own] if here else _FIREWALL))
        return (f"{whose} firewall may be in the way. {advice.format(subnet=subnet)}",)
