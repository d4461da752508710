"""The four parts of the body that a die can land on."""

from enum import StrEnum


class Zone(StrEnum):
    HEAD = "head"
    BODY = "body"
    ARMS = "arms"
    LEGS = "legs"
