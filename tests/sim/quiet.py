"""Jumps over spells in which the laptops only repeat their pings."""

from p2p_ttr.table.presence import AWAY_AFTER, PING_EVERY, SLOW_AFTER

SETTLED_AFTER = SLOW_AFTER + 0.2
LONGEST_JUMP = 40.0
_TICK = 1.9 * PING_EVERY  # a longer one is taken for a nap


def jump(world):
    """Each table is ticked through the spell, and goes on hearing the pings that it hears now.

    A timer of the table's thus fires late, by up to half the time for which all has been quiet.
    """
    clock = world.clock
    quiet_for = clock.now - world.stirred_at
    seconds = min(quiet_for / 2, LONGEST_JUMP, clock.next_planned - clock.now - 1e-6)
    awake = [laptop for laptop in world.laptops if laptop.awake]
    if quiet_for < SETTLED_AFTER or seconds < 1 or world.network.weather.is_squall:
        return
    if not all(_is_steady(world, laptop) for laptop in awake):
        return
    ticks = int(seconds / _TICK) + 1
    for laptop in awake:
        table, presence = laptop.table, laptop.table.presence
        heard = [
            (peer, ping)
            for peer, ping in presence.pings.items()
            if presence.is_here(peer) and _still_pings(world.players[peer], laptop)
        ]
        linked, now = presence.linked, clock.now + laptop.uptime_offset
        for tick in range(ticks + 1):
            table.tick(now + seconds * tick / ticks)
            table.clock.tick(now + seconds * tick / ticks, table.clock.own is not None)
            for peer, ping in heard if tick % 3 == 0 or tick == ticks else ():
                presence.note(peer, ping)
        for peer in linked:
            presence.note_link(peer)
    clock.put_off_routine(seconds)
    clock.now += seconds
    world.tally["seconds", "jumped over"] += round(seconds)


def _still_pings(player, laptop):
    """Else its last ping may have come late, and no more will."""
    return player.awake and laptop.table.me not in player.table.replica.gone


def _is_steady(world, laptop):
    """A few lost pings must not grow into a long silence."""
    table = laptop.table
    return (
        laptop.at_the_table
        and not laptop.slowness
        and not any(
            SLOW_AFTER <= table.presence.silence(peer) < AWAY_AFTER
            for peer in table.replica.live
            if peer != table.me and world.players[peer].awake and world.network.weather.drop
        )
    )
