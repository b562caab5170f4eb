"""Say why laptops can't find or reach each other, and what to do."""

import argparse
import asyncio
import json
import sys
from dataclasses import asdict, dataclass
from typing import Literal

from engine.phrases import phrase, reason, sentences, term
from maps.names import cells
from p2p_ttr import net
from p2p_ttr.client.language import shown, tr
from p2p_ttr.errors import Failure
from p2p_ttr.program import own_command
from p2p_ttr.wire.messages import PROTOCOL
from p2p_ttr.wrapping import wrap

_LISTEN_SECONDS = 2.5
_STATUSES = {"ok": phrase("ok"), "note": phrase("note"), "problem": phrase("problem")}
_KINDS = {
    "lan": phrase("local network"),
    "self-assigned": phrase("self-assigned: no router gave it"),
    "vpn": phrase("VPN"),
    "virtual": phrase("containers or virtual machines"),
    "loopback": phrase("this machine only"),
}
_VPN = phrase(
    "Turn the VPN off while you play, or switch on its setting that allows the local network."
)
_ISOLATION = phrase(
    "Guest, hotel and campus Wi-Fi often keeps laptops apart (client isolation). "
    "Put every laptop on one phone's hotspot; the game needs no internet."
)
_BY_ADDRESS = phrase(
    "Joining works without discovery: '{command} join ADDRESS', as the host shows it.",
    command=own_command(),
)


@dataclass(frozen=True)
class Finding:
    check: Literal["adapters", "listening", "discovery", "address"]
    status: Literal["ok", "note", "problem"]
    text: str
    next_steps: tuple[str, ...] = ()


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("address", nargs="?", metavar="ADDRESS", help=tr("a table's HOST[:PORT]"))
    parser.add_argument("--bind", metavar="ADDRESS", help=tr("test only this address of mine"))
    parser.add_argument("--no-discovery", action="store_true", help=tr("don't test discovery"))
    parser.add_argument("--json", action="store_true", help=tr("print one JSON object"))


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
    print(tr("Adapters"))
    for adapter in adapters:
        print(f"  {adapter.address:<15}  {adapter.name} ({shown(_KINDS[adapter.kind])})")
    print()
    for finding in findings:
        status = shown(_STATUSES[finding.status])
        print(_hang(status + " " * (9 - cells(status)), finding.text))
    if steps := dict.fromkeys(step for finding in findings for step in finding.next_steps):
        print("\n" + tr("What to try"))
        for number, step in enumerate(steps, 1):
            print(_hang(f"{number:>3}. ", step))


def _hang(label: str, text: str) -> str:
    indent = " " * cells(label)
    return label + f"\n{indent}".join(wrap(shown(text), 79 - len(indent)))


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
            text = phrase("Only {bind} is tested, because of --bind.", bind=self._bind)
            return [Finding("adapters", "note", text)]
        if self._lans:
            text = phrase(
                "This machine is on a local network as {address}.", address=self._lans[0].address
            )
            findings = [Finding("adapters", "ok", text)]
        else:
            text = phrase("This machine seems to be on no local network.")
            step = phrase("Join the same Wi-Fi or wired network as the other players.")
            findings = [Finding("adapters", "problem", text, (step,))]
        for vpn in self._vpns:
            text = phrase(
                "{name} looks like a VPN, which may hide the local network.", name=vpn.name
            )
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
            return [Finding("listening", "problem", reason(failure), self._firewall(here=True))]
        address = net.Address(net.own_addresses(self._bind)[0], door.port)
        try:
            await net.ask_door(address, bind=self._bind)
        except net.NoAnswer as silence:
            text = phrase(
                "This machine can't reach itself: {what_happened}.",
                what_happened=silence.what_happened,
            )
            return [Finding("listening", "problem", text, (*self._firewall(here=True), _VPN))]
        finally:
            await door.close()
        text = phrase(
            "A table can listen on {address}. Only a test from another laptop shows "
            "whether a firewall lets others in: host here, and run '{command} doctor "
            "ADDRESS' there.",
            command=own_command(),
            address=address,
        )
        findings = [Finding("listening", "ok", text)]
        if door.port != net.DEFAULT_PORT:
            text = phrase(
                "Port {port} is in use, so a new table will show another port.",
                port=net.DEFAULT_PORT,
            )
            findings.append(Finding("listening", "note", text))
        return findings

    async def _check_discovery(self) -> list[Finding]:
        works, tables = await net.scan(self._bind, _LISTEN_SECONDS)
        if tables:
            return list(await asyncio.gather(*map(self._check_table, tables)))
        if works:
            text = phrase(
                "Discovery works on this machine, but no table was heard. If one is open, "
                "something between the laptops is in the way."
            )
            steps = (_BY_ADDRESS, *self._firewall(here=True), _VPN, _ISOLATION)
            return [Finding("discovery", "note", text, steps)]
        text = phrase("Discovery (mDNS, UDP port 5353) is blocked on this machine.")
        return [Finding("discovery", "problem", text, (_BY_ADDRESS, *self._firewall(here=True)))]

    async def _check_table(self, table: net.FoundTable) -> Finding:
        name = phrase(
            "{host}'s table ({map})", host=table.info.host, map=term("map", table.info.map)
        )
        try:
            address = await net.reach_door(table.addresses, table.info.link_key, bind=self._bind)
        except net.NoAnswer as silence:
            text = phrase(
                "{name} is announced, but {what_happened}.",
                name=name,
                what_happened=silence.what_happened,
            )
            return Finding("discovery", "problem", text, (*self._firewall(here=False), _VPN))
        return Finding(
            "discovery",
            "ok",
            phrase("{name} is announced, and answers at {address}.", name=name, address=address),
        )

    async def _check_address(self, target: net.Address) -> list[Finding]:
        try:
            sign = await net.ask_door(target, bind=self._bind)
        except net.NoAnswer as silence:
            text = phrase(
                "No table answered: {what_happened}.", what_happened=silence.what_happened
            )
            return [Finding("address", "problem", text, self._steps_for(target, silence))]
        if not 1 <= sign.protocol <= PROTOCOL:
            text = phrase(
                "The table at {address} has protocol version {theirs}, "
                "and this program has {ours}.",
                address=target,
                theirs=sign.protocol,
                ours=PROTOCOL,
            )
            step = (
                phrase("Update ttr-peer on that laptop.")
                if sign.protocol < PROTOCOL
                else phrase("Update ttr-peer on this laptop.")
            )
            return [Finding("address", "problem", text, (step,))]
        findings = [
            Finding("address", "ok", phrase("A table answers at {address}.", address=target))
        ]
        links = net.Address(target.host, sign.mesh_port)
        if not await net.takes_connections(links, bind=self._bind):
            text = phrase(
                "Its second port, {address}, which carries the game, can't be reached. You can "
                "play only if that laptop can connect to this one.",
                address=links,
            )
            findings.append(Finding("address", "problem", text, self._firewall(here=False)))
        return findings

    def _steps_for(self, target: net.Address, silence: net.NoAnswer) -> tuple[str, ...]:
        steps: list[str] = [
            phrase(
                "Check that the table is open, and compare the address and port with its screen."
            )
        ]
        if silence.machine_answered:
            return (*steps, *self._firewall(here=False))
        if target.host[-1].isdigit() and not any(a.is_beside(target.host) for a in self.adapters):
            steps.append(
                phrase(
                    "{host} is on none of this machine's networks: join its Wi-Fi.",
                    host=target.host,
                )
            )
        return (*steps, *self._firewall(here=False), _VPN, _ISOLATION)

    def _firewall(self, *, here: bool) -> tuple[str, ...]:
        """Advice for this system, or for all of them when the firewall is another laptop's."""
        subnet = self._lans[0].subnet if self._lans else "SUBNET"
        advice = {
            "win32": phrase(
                "On Windows, set the Wi-Fi's network profile to Private, and tick Python under "
                "Windows Security > Firewall & network protection > Allow an app through "
                "firewall."
            ),
            "darwin": phrase(
                "On macOS, allow Python in System Settings > Network > Firewall > Options, and "
                "your terminal in Privacy & Security > Local Network."
            ),
            "linux": phrase(
                "On Linux, let the LAN in with 'sudo ufw allow from {subnet}' or 'sudo "
                "firewall-cmd --zone=trusted --add-source={subnet}'.",
                subnet=subnet,
            ),
        }
        if here:
            own = advice.get(sys.platform, advice["linux"])
            return (sentences([phrase("This laptop's firewall may be in the way."), own]),)
        return (sentences([phrase("The host's firewall may be in the way."), *advice.values()]),)
