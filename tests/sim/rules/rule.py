"""What a rule can be told."""


class Rule:
    def __init__(self, world, referee):
        self.world, self.referee = world, referee

    def excuse(self, reason):
        """The promise was broken in a way that docs/fairness.md owns up to. Counted by game."""
        self.world.tally["excused", reason] = 1

    def look_in(self):
        """About once a second."""

    def on_setback(self, laptop, journal):
        """Its record has lost something, or perhaps its journal."""

    def on_forgotten(self, laptop, message):
        """Its journal has lost this."""

    def on_start(self, laptop, files):
        pass

    def on_signed(self, laptop, message):
        """It is in the journal, and the step has yet to end."""

    def on_step(self, laptop):
        pass

    def on_notice(self, laptop, text):
        pass

    def on_halt(self, laptop):
        pass

    def on_failure(self, laptop, failure):
        pass

    def on_result(self, laptop):
        pass


def is_on(replica, message):
    """Was it signed on the way to where this log is?"""
    step = message.body.step
    return replica.heads[step : step + 1] == [message.body.previous]


def just_retired(replica):
    """The peers that the last step went on without."""
    if not replica.retirements or replica.retirements[-1].step != replica.step - 1:
        return ()
    earlier = replica.retirements[-2].gone if len(replica.retirements) > 1 else ()
    return tuple(peer for peer in replica.gone if peer not in earlier)
