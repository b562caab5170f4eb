"""The review of a finished game, which takes the place of its table or its replay."""

from p2p_ttr.ui.screen.review.pane import REVIEW, ReviewPane

__all__ = ["REVIEW", "ReviewPane"]
