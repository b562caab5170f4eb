"""What runs first in the bundle. It has only the standard library."""

CONTENTS = "contents.json"  # the names of the parts that each target needs
DAMAGED = "This copy of ttr-peer is damaged; copy the file again."


class CannotStart(Exception):
    """One sentence for the player."""
