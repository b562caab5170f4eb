"""A review in words, once for all front ends."""

from p2p_ttr.review.story.notes import Choice, Note, NoteKind
from p2p_ttr.review.story.story import PlayerStory, Story

__all__ = ["Choice", "Note", "NoteKind", "PlayerStory", "Story"]
