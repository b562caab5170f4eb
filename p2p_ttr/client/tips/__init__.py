"""First-time tips, and the guided first game: which tip is due, and what it says.

A front end keeps a `Guide`, draws its `Tip`, and adds the keys or clicks in its own words.
"""

from p2p_ttr.client.tips.guide import Guide, Tip, TipSettings
from p2p_ttr.client.tips.lesson import INVITATION, Step, is_lesson
from p2p_ttr.client.tips.topics import Topic

__all__ = ["INVITATION", "Guide", "Step", "Tip", "TipSettings", "Topic", "is_lesson"]
