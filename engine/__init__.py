"""The rules of Ticket to Ride: pure, deterministic, and standard library only."""

from engine.actions import (
    Action,
    Claim,
    Draw,
    IllegalAction,
    Keep,
    MalformedAction,
    Pass,
    Station,
    Tickets,
    Tunnel,
)
from engine.board import Board
from engine.dealer import Dealer
from engine.game import Game
from engine.view import View

__all__ = [
    "Action",
    "Board",
    "Claim",
    "Dealer",
    "Draw",
    "Game",
    "IllegalAction",
    "Keep",
    "MalformedAction",
    "Pass",
    "Station",
    "Tickets",
    "Tunnel",
    "View",
]
