"""No clock, power cut or restored backup gets an honest laptop named as a cheat."""

from p2p_ttr.wire.messages import Play
from tests.sim.rules.rule import Rule
from tests.sim.violation import require

_WARNING = "This laptop has lost some of what it signed"
_BLAMES = ("{} sent junk", "{} sent a forgery", "{}'s move was refused")


class GoodName(Rule):
    def __init__(self, world, referee):
        super().__init__(world, referee)
        self._said = {}  # by author and place in a log
        self._votes = {}  # likewise
        self._just_lost = []
        self._could_tell = set()  # the messages lost from a journal that showed its damage
        self._warned_at = {}  # a head, by laptop
        self._blames = tuple(blame.format(laptop) for laptop in world.honest for blame in _BLAMES)

    def on_signed(self, laptop, message):
        place = (message.author, message.body.step, message.body.previous)
        twice, lost = f"{laptop} at step {message.body.step}", self.referee.lost
        if message.vote:
            gone, votes = set(message.vote.gone), self._votes.setdefault(place, [])
            earlier = [set(vote.vote.gone) for vote in votes if vote.raw not in lost]
            require(all(gone >= other or gone <= other for other in earlier), "voted twice", twice)
            votes.append(message)
        else:
            first, self._said[place] = self._said.get(place, message), message
            require(first.digest == message.digest or first.raw in lost, "signed twice", twice)
            if first.digest != message.digest and isinstance(first.body.payload, Play):
                self._check_warning(laptop, first)

    def on_notice(self, laptop, text):
        require(not text.startswith(self._blames), "accused", f"{laptop} says: {text}")
        if text.startswith(_WARNING):
            self._warned_at[laptop] = laptop.table.replica.head

    def on_setback(self, laptop, journal):
        if journal:  # an old backup does not show an earlier damage
            lost = self.referee.lost
            self._could_tell = {r for r in self._could_tell if lost[r].author != laptop.table.me}

    def on_forgotten(self, laptop, message):
        self._just_lost.append(message.raw)

    def on_start(self, laptop, files):
        self._could_tell.update(self._just_lost if not files.past.whole else ())
        self._just_lost = []
        for verdict in files.past.verdicts:
            self._check(laptop, verdict)

    def on_halt(self, laptop):
        turns = laptop.table.turns
        if turns.verdict:
            self._check(laptop, turns.verdict)
        else:
            author = self.world.players[turns.diverged.author]
            require(not author.honest, "accused", f"{laptop} says that {author} has diverged")

    def _check_warning(self, laptop, first):
        """Only a rival who hides the first move can bring it to this."""
        if first.raw in self._could_tell and any(first.raw in x.hidden for x in self.world.liars):
            seats = [move.seat for move in first.body.payload.moves]
            people = set(self.world.roster.people_at(first.author)) - laptop.person.stepped_out
            if people.intersection(seats):
                warned = self._warned_at.get(laptop) == first.body.previous
                require(warned, "unwarned", f"{laptop} moved again at step {first.body.step}")

    def _check(self, laptop, verdict):
        world = self.world
        if world.players[verdict.culprit].honest:
            forgotten = [raw for raw in verdict.evidence if raw in self.referee.lost]
            hidden = any(raw in liar.hidden for raw in forgotten for liar in world.liars)
            require(hidden, "accused", f"{laptop} says: {verdict.sentence(world.roster)}")
            self.excuse("named as a cheat, by a lost journal and a lying rival together")
