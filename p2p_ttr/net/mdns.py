"""The one module that speaks to zeroconf. It is slow to load, so import it late."""

import contextlib
from collections.abc import Callable, Iterable
from hashlib import blake2b
from typing import TypeVar

from zeroconf import (  # type: ignore[attr-defined]  # The DNS classes are not in its __all__.
    DNSAddress,
    DNSOutgoing,
    DNSPointer,
    DNSQuestion,
    DNSRecord,
    DNSService,
    DNSText,
    Error,
    IPVersion,
    RecordUpdate,
    RecordUpdateListener,
    ServiceInfo,
    Zeroconf,
    current_time_millis,
)
from zeroconf.asyncio import AsyncZeroconf

from p2p_ttr.net.addresses import MAX_ADDRESSES, Address, is_loopback, may_reach
from p2p_ttr.net.listing import FoundTable, TableInfo, from_text_record, to_text_record

SERVICE = "_ttr-peer._tcp.local."
MAX_TABLES = 128
# How long a table stays listed after its program was killed.
TTL_SECONDS = 15
UNUSABLE = (OSError, RuntimeError, Error)

_HOST_PREFIX = "ttr-peer-"
_QUERY, _TYPE_PTR, _CLASS_IN = 0, 12, 1
_Record = TypeVar("_Record", bound=DNSRecord)


class Responder(RecordUpdateListener):
    """mDNS on a fixed set of adapters."""

    def __init__(self, hosts: list[str], on_news: Callable[[], None] | None) -> None:
        self._hosts = hosts
        self._on_news = on_news
        self._async = AsyncZeroconf(interfaces=hosts, ip_version=IPVersion.V4Only)
        self._zeroconf = self._async.zeroconf
        if on_news:
            self._zeroconf.async_add_listener(self, None)

    async def announce(self, door_port: int, info: TableInfo) -> None:
        # Named by key: any player's name fits, and a restart replaces its own old records.
        label = _HOST_PREFIX + blake2b(info.link_key, digest_size=8).hexdigest()
        hosts = [host for host in self._hosts if not is_loopback(host)] or self._hosts
        service = ServiceInfo(
            SERVICE,
            f"{label}.{SERVICE}",
            port=door_port,
            properties=to_text_record(info),
            server=f"{label}.local.",
            parsed_addresses=hosts[:MAX_ADDRESSES],
            host_ttl=TTL_SECONDS,
            other_ttl=TTL_SECONDS,
        )
        await self._zeroconf.async_wait_for_start()
        # Updating also adds, and skips the probe for a name that no other key can have.
        await (await self._async.async_update_service(service))

    async def ask(self) -> None:
        """Lists no known answers, so that every table that still lives says so again."""
        await self._zeroconf.async_wait_for_start()
        query = DNSOutgoing(_QUERY)
        query.add_question(DNSQuestion(SERVICE, _TYPE_PTR, _CLASS_IN))
        self._zeroconf.async_send(query)

    def tables(self) -> list[FoundTable]:
        names = (pointer.alias for pointer in self._heard(SERVICE, DNSPointer))
        return [table for name in names if (table := self._table(name))][:MAX_TABLES]

    async def close(self) -> None:
        with contextlib.suppress(*UNUSABLE):
            await self._async.async_close()

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        names: Iterable[str] = (update.new.key for update in records)
        if self._on_news and any(n == SERVICE or n.startswith(_HOST_PREFIX) for n in names):
            self._on_news()

    def _heard(self, name: str, kind: type[_Record]) -> list[_Record]:
        """Live records, the freshest first: one that was replaced lingers for a second."""
        now = current_time_millis()
        records = self._zeroconf.cache.entries_with_name(name)
        live = [each for each in records if isinstance(each, kind) and not each.is_expired(now)]
        return sorted(live, key=lambda each: -each.get_expiration_time(100))

    def _table(self, name: str) -> FoundTable | None:
        services, texts = self._heard(name, DNSService), self._heard(name, DNSText)
        if not (services and texts):
            return None
        record = ServiceInfo(SERVICE, f"table.{SERVICE}", properties=texts[0].text).properties
        info = from_text_record(record)
        heard = (
            Address(".".join(map(str, each.address)), services[0].port)
            for each in self._heard(services[0].server, DNSAddress)
            if len(each.address) == 4
        )
        addresses = [address for address in heard if may_reach(self._hosts[0], address)]
        if not (info and addresses):
            return None
        return FoundTable(info, tuple(sorted(addresses[:MAX_ADDRESSES])))
