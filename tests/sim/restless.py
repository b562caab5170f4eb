"""People who step out and come back, come late and leave again, and nudge each other."""

import random

from p2p_ttr.client.pace import Nudge
from p2p_ttr.client.people import Autopilot
from p2p_ttr.session.people import People
from p2p_ttr.store.seat_folder import KeptPerson

_WHIMS = 12  # in a game


class Restless:
    """It has a lot of its own, so that a seed's other games stay as they are."""

    def __init__(self, world, seed):
        self._world, self._rng = world, random.Random(f"restless {seed}")
        self._left = _WHIMS

    def begin(self):
        self._world.mischief.after_steps(self._rng.randint(1, 12), self._act)

    def _act(self):
        world, rng = self._world, self._rng
        laptops = [each for each in world.honest if each.at_the_table and not each.finished]
        if laptops:
            world.current = laptop = rng.choice(laptops)
            whim = rng.choice((self._step_out, self._come_late, self._come_late, self._nudge))
            if what := whim(laptop):
                world.note(laptop, what)
                world.tally["people who", what] += 1
                laptop.stir()
        self._left -= 1
        if self._left:
            self.begin()

    def _step_out(self, laptop):
        if not (people := laptop.game.crew.people):
            return ""
        person = self._rng.choice(people)
        is_out = laptop.game.crew.playing_for(person.seat)
        laptop.person.stepped_out.add(person.seat)
        laptop.obey(Autopilot(None if is_out else "easy", person.number))
        return "came back" if is_out else "stepped out"

    def _come_late(self, laptop):
        people, seats = People(laptop.disk.folder), laptop.game.crew.open_seats
        late = [person for person in people.listed if person.bots_seat is not None]
        if seats := [seat for seat in seats if all(p.bots_seat != seat for p in late)]:
            name, seat = f"Latecomer {self._left}", self._rng.choice(seats)
            people.add(KeptPerson(people.last_number + 1, name, bots_seat=seat))
            is_leavers = not laptop.table.roster.seats[seat].bot
            return "took a leaver's seat" if is_leavers else "took a bot's seat"
        if late and self._rng.random() < 0.5:
            people.remove(late[0].number)
            return "gave a seat back"
        return ""

    def _nudge(self, laptop):
        if not (game := laptop.table.replica.game):
            return ""
        laptop.obey(Nudge(tuple(game.deciders)))
        return "nudged"
