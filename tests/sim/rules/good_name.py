"""No clock, power cut or restored backup gets an honest laptop named as a cheat."""

from tests.sim.rules.rule import Rule
from tests.sim.violation import require

_BLAMES = ("{} sent junk", "{} sent a forgery", "{}'s move was refused")


class GoodName(Rule):
    def __init__(self, world, referee):
        super().__init__(world, referee)
        self._said = {}  # by author and place in a log
        self._votes = {}  # likewise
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

    def on_notice(self, laptop, text):
        require(not text.startswith(self._blames), "accused", f"{laptop} says: {text}")

    def on_start(self, laptop, files):
        for verdict in files.past.verdicts:
            self._check(laptop, verdict)

    def on_halt(self, laptop):
        turns = laptop.table.turns
        if turns.verdict:
            self._check(laptop, turns.verdict)
        else:
            author = self.world.players[turns.diverged.author]
            require(not author.honest, "accused", f"{laptop} says that {author} has diverged")

    def _check(self, laptop, verdict):
        world = self.world
        if world.players[verdict.culprit].honest:
            forgotten = [raw for raw in verdict.evidence if raw in self.referee.lost]
            hidden = any(raw in liar.seen for raw in forgotten for liar in world.liars)
            require(hidden, "accused", f"{laptop} says: {verdict.sentence(world.roster)}")
            self.excuse("named as a cheat, by a lost journal and a lying rival together")
