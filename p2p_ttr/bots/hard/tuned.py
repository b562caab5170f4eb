"""The weights that `hard` plays with, as scripts/tune.py prints them."""

from engine import Board
from p2p_ttr.bots.hard.weights import Weights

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
    tempo=1.318,
    rush=0.242,
    rival_waste=1.172,
    rival_stride=0.806,
    doubt=0.212,
    luck=1.146,
    card_flat=0.546,
    card_peak=2.446,
    spare_card=0.429,
    spare_wild=0.358,
    blind=0.181,
    firm=0.402,
    hurry=0.414,
    threat=0.526,
    threat_busy=0.304,
    threat_aim=0.75,
    threat_plain=0.379,
    risk=0.485,
    peril=0.228,
    block=0.368,
    trail=1.084,
    rival_trail=0.647,
    most_tickets=1.046,
    urgency=0.567,
    thrift=1.952,
    patience=0.409,
    commitment=0.089,
    spare_rate=0.929,
    appetite=0.126,
    room=0.072,
    reach=0.089,
    ticket_bar=0.643,
    ticket_wait=0.139,
)


def weights_for(board: Board) -> Weights:
    return SHORT if board.rules.pieces <= _FEW_PIECES else LONG
