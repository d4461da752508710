"""How a mark arrives or leaves."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Motion(Enum):
    FADE = auto()
    RISE = auto()  # fades in from a little below
    STRIKE = auto()  # there at once, and shudders
    LEAVE = auto()
    DRIFT = auto()  # appears, floats up and is gone
    PLAY = auto()  # stays put while the mark's own picture changes


class Pose(NamedTuple):
    """Offsets are in layout units."""

    opacity: float = 1
    dx: float = 0
    dy: float = 0
    progress: float = 1


@dataclass(frozen=True)
class Cue:
    motion: Motion
    start_s: float
    length_s: float

    @property
    def end_s(self) -> float:
        return self.start_s + self.length_s

    def pose(self, age_s: float) -> Pose:
        done = min(max((age_s - self.start_s) / self.length_s, 0), 1)
        eased = 1 - (1 - done) ** 3
        match self.motion:
            case Motion.FADE:
                return Pose(eased)
            case Motion.RISE:
                return Pose(eased, dy=18 * (1 - eased))
            case Motion.STRIKE:
                return Pose(float(done > 0), dx=16 * (1 - done) ** 2 * math.sin(done * 7 * math.pi))
            case Motion.LEAVE:
                return Pose(1 - done)
            case Motion.DRIFT:
                return Pose(4 * done * (1 - done), dy=-36 * eased)
            case Motion.PLAY:
                return Pose(progress=done * done * (3 - 2 * done))
