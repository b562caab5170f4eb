"""IPv4 addresses: those that people type, and this machine's own."""

import asyncio
import re
import socket
import unicodedata
from ipaddress import IPv4Address, IPv4Network
from typing import Literal, NamedTuple

import ifaddr

from engine.phrases import phrase, series
from p2p_ttr.errors import BadInput
from p2p_ttr.text import clean

DEFAULT_PORT = 19010
MAX_PORT = 65535
MAX_ADDRESSES = 8
LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"

Kind = Literal["lan", "self-assigned", "vpn", "virtual", "loopback"]
_BEST_FIRST: tuple[Kind, ...] = ("lan", "self-assigned", "vpn", "virtual", "loopback")
_VPN_NAME = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|gpd|cscotun)|vpn|wireguard|wintun|tailscale|zerotier"
    r"|nordlynx|anyconnect|pangp|fortinet|hamachi|warp",
    re.IGNORECASE,
)
_VIRTUAL_NAME = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]br|cni|podman|bridge\d)"
    r"|hyper-v|virtualbox|vmware|wsl",
    re.IGNORECASE,
)
_OVERLAY_RANGE = IPv4Network("100.64.0.0/10")
_HOST_NAME = re.compile(r"([a-z0-9_][a-z0-9_-]{0,62}\.)*[a-z0-9_][a-z0-9_-]{0,62}\.?")
_MAX_HOST_NAME = 253


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class Adapter(NamedTuple):
    name: str
    address: str
    prefix: int
    kind: Kind

    @property
    def subnet(self) -> IPv4Network:
        return IPv4Network((self.address, self.prefix), strict=False)

    def is_beside(self, host: str) -> bool:
        ip = as_ip(host)
        return ip is not None and ip in self.subnet


def as_ip(host: str) -> IPv4Address | None:
    try:
        return IPv4Address(host)
    except ValueError:
        return None


def is_loopback(host: str | None) -> bool:
    ip = as_ip(host or "")
    return host == "localhost" or (ip is not None and ip.is_loopback)


def is_host(host: str) -> bool:
    """Whether `host` can name one machine."""
    if ip := as_ip(host):
        return not (ip.is_multicast or ip.is_unspecified or ip.is_reserved)
    mistyped_number = not host.strip("0123456789.")
    return len(host) <= _MAX_HOST_NAME and not mistyped_number and bool(_HOST_NAME.fullmatch(host))


def may_reach(bind: str | None, address: Address) -> bool:
    """A program that is bound to loopback sends nothing off the machine, not even to DNS."""
    well_formed = is_host(address.host.lower()) and 0 < address.port <= MAX_PORT
    return well_formed and (is_loopback(address.host) or not is_loopback(bind))


def parse_address(text: str, default_port: int = DEFAULT_PORT) -> Address:
    """Read HOST or HOST:PORT as a person types it."""
    typed = unicodedata.normalize("NFKC", clean(text, 2 * _MAX_HOST_NAME)).replace("。", ".")
    typed = re.sub(r" ?([.:]) ?", r"\1", typed.lower()).removeprefix("tcp://")
    text = clean(text, 60)
    advice = phrase(
        "Type it as the host's screen shows it, such as 192.168.1.20:{port}.", port=DEFAULT_PORT
    )
    host, colon, port = typed.partition(":")
    if "::" in typed or typed.startswith("["):
        raise BadInput(
            phrase(
                "'{text}' looks like IPv6, and tables use IPv4. {advice}", text=text, advice=advice
            )
        )
    if not is_host(host):
        raise BadInput(
            phrase(
                "'{text}' is not a machine's address or name. {advice}", text=text, advice=advice
            )
        )
    if not colon:
        return Address(host, default_port)
    if not (re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) <= MAX_PORT):
        raise BadInput(
            phrase(
                "The port in '{text}' must be a number from 1 to {most}. {advice}",
                text=text,
                most=MAX_PORT,
                advice=advice,
            )
        )
    return Address(host, int(port))


async def resolve(host: str) -> list[str]:
    """The IPv4 addresses of `host`; none if the name is unknown."""
    if as_ip(host):
        return [host]
    if host == "localhost":
        return [LOOPBACK]
    try:
        found = await asyncio.get_running_loop().getaddrinfo(
            host, None, family=socket.AF_INET, type=socket.SOCK_STREAM
        )
    except OSError:
        return []
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))[:MAX_ADDRESSES]


def bound_address(bind: str | None) -> str | None:
    """The address that --bind names, or None for every adapter."""
    host = (bind or "").strip().lower()
    if host in ("", EVERYWHERE):
        return None
    if host == "localhost":
        return LOOPBACK
    if not (as_ip(host) and is_host(host) and _can_bind(host)):
        raise BadInput(
            phrase(
                "'{host}' is not an address of this machine. Leave out --bind, or give one of "
                "these: {addresses}.",
                host=clean(host, 60),
                addresses=series(own_addresses(None)),
            )
        )
    return host


def _can_bind(host: str) -> bool:
    try:
        with socket.socket() as probe:
            probe.bind((host, 0))
    except OSError:
        return False
    return True


def kind_of(name: str, address: str, prefix: int) -> Kind:
    """A guess from an adapter's name and subnet. It orders addresses and rules none out."""
    ip = IPv4Address(address)
    if ip.is_loopback:
        return "loopback"
    if _VIRTUAL_NAME.search(name):
        return "virtual"
    if _VPN_NAME.search(name) or ip in _OVERLAY_RANGE or prefix == ip.max_prefixlen:
        return "vpn"
    return "self-assigned" if ip.is_link_local else "lan"


def adapters() -> list[Adapter]:
    """This machine's IPv4 adapters, best first. Needs no route and sends nothing."""
    try:
        listed = list(ifaddr.get_adapters())
    except OSError:
        listed = []
    found = [
        Adapter(clean(adapter.nice_name, 60), ip.ip, ip.network_prefix, kind)
        for adapter in listed
        for ip in adapter.ips
        if isinstance(ip.ip, str) and is_host(ip.ip)
        for kind in [kind_of(adapter.nice_name, ip.ip, ip.network_prefix)]
        # For an adapter that is off, Windows lists its last address or a self-assigned one.
        if _can_bind(ip.ip)
    ]
    return sorted(found, key=lambda adapter: _BEST_FIRST.index(adapter.kind))


def own_addresses(bind: str | None) -> list[str]:
    """Where others may reach this program, best first. Never empty."""
    if host := bound_address(bind):
        return [host]
    return list(dict.fromkeys(adapter.address for adapter in adapters())) or [LOOPBACK]
