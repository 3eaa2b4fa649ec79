"""Confidence and reaction tests."""

from enum import StrEnum
from fractions import Fraction
from typing import Literal

from bot.rules.stargrunt.markers import Marker, Value

MOST_THREAT = 12

CheckKind = Literal["confidence", "reaction"]


class Confidence(StrEnum):
    CONFIDENT = "Confident"
    STEADY = "Steady"
    SHAKEN = "Shaken"
    BROKEN = "Broken"
    ROUTED = "Routed"

    def lowered(self, levels: int) -> "Confidence":
        ladder = list(Confidence)
        return ladder[min(ladder.index(self) + levels, len(ladder) - 1)]


class Check(Value):
    """One test, as it was rolled."""

    kind: CheckKind
    unit: str
    marker: Marker
    threat: int
    face: int
    before: Confidence

    @property
    def to_beat(self) -> int:
        return self.marker.leadership + self.threat

    @property
    def passed(self) -> bool:
        return self.face > self.to_beat

    @property
    def chance(self) -> Fraction:
        die = self.marker.quality.die
        return Fraction(max(die - self.to_beat, 0), die)

    @property
    def levels_lost(self) -> int:
        if self.passed or self.kind == "reaction":
            return 0
        return 2 if 2 * self.face <= self.to_beat else 1

    @property
    def after(self) -> Confidence:
        return self.before.lowered(self.levels_lost)


class Correction(Value):
    """Confidence set by hand."""

    unit: str
    before: Confidence
    after: Confidence
