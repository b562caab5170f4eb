"""What can be wrong with a peer's data. Anything else that is raised is a bug of ours."""


class Rejected(Exception):
    """A signed move that the rules refuse. It is left out of the log, and the turn stands."""


class Foul(Exception):
    """A signed message that no honest peer sends. It reads on from the author's name."""


class Diverged(Exception):
    """A peer with the same log has another state: the programs differ."""
