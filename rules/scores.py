"""The six ability scores."""

from collections.abc import Mapping
from enum import StrEnum


class Score(StrEnum):
    """In the order of the dice tables."""

    STR = "str"
    DEX = "dex"
    CON = "con"
    INT = "int"
    WIS = "wis"
    CHA = "cha"


Scores = Mapping[Score, int]

AVERAGE_SCORE = 10
SCORE_RANGE = range(1, 31)


def modifier(score: int) -> int:
    return (score - AVERAGE_SCORE) // 2
