"""The weights that `hard` plays with, as scripts/tune.py prints them."""

from engine import Board
from p2p_ttr.bots.weights import Weights

_FEW_PIECES = 25

LONG = Weights(
    tempo=1.329,
    rush=0.513,
    rival_waste=1.18,
    rival_stride=0.736,
    doubt=0.246,
    luck=1.297,
    card_flat=0.532,
    card_peak=1.724,
    spare_card=0.506,
    spare_wild=0.607,
    blind=0.277,
    firm=0.336,
    hurry=0.604,
    threat=0.486,
    threat_busy=0.385,
    threat_aim=0.667,
    threat_plain=0.271,
    risk=0.448,
    peril=0.122,
    block=0.499,
    trail=0.971,
    rival_trail=0.572,
    most_tickets=0.89,
    urgency=0.196,
    thrift=2.163,
    patience=0.682,
    commitment=0.088,
    spare_rate=0.905,
    appetite=0.118,
    room=0.045,
    reach=0.052,
    ticket_bar=0.186,
    ticket_wait=0.303,
)

SHORT = Weights(
    tempo=1.329,
    rush=0.513,
    rival_waste=1.18,
    rival_stride=0.736,
    doubt=0.246,
    luck=1.297,
    card_flat=0.532,
    card_peak=1.724,
    spare_card=0.506,
    spare_wild=0.607,
    blind=0.277,
    firm=0.336,
    hurry=0.604,
    threat=0.486,
    threat_busy=0.385,
    threat_aim=0.667,
    threat_plain=0.271,
    risk=0.448,
    peril=0.122,
    block=0.499,
    trail=0.971,
    rival_trail=0.572,
    most_tickets=0.89,
    urgency=0.196,
    thrift=2.163,
    patience=0.682,
    commitment=0.088,
    spare_rate=0.905,
    appetite=0.118,
    room=0.045,
    reach=0.052,
    ticket_bar=0.186,
    ticket_wait=0.303,
)


def weights_for(board: Board) -> Weights:
    return SHORT if board.rules.pieces <= _FEW_PIECES else LONG
