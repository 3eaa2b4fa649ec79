"""A marker: a squad's quality and its leadership."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict

LEADERSHIPS = (1, 2, 3)
"""The levels of leadership, best first."""


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)


class Quality(StrEnum):
    UNTRAINED = "Untrained"
    GREEN = "Green"
    REGULAR = "Regular"
    VETERAN = "Veteran"
    ELITE = "Elite"

    @property
    def rank(self) -> int:
        return list(Quality).index(self)

    @property
    def die(self) -> int:
        return 4 + 2 * self.rank


class Marker(Value):
    quality: Quality
    leadership: int

    def __str__(self) -> str:
        return f"{self.quality} {self.leadership}"

    def better_led(self) -> "Marker":
        return Marker(quality=self.quality, leadership=max(self.leadership - 1, LEADERSHIPS[0]))

    def better_quality(self) -> "Marker":
        better = list(Quality)[min(self.quality.rank + 1, Quality.ELITE.rank)]
        return Marker(quality=better, leadership=self.leadership)


MARKERS = tuple(Marker(quality=quality, leadership=leadership) for quality in Quality for leadership in LEADERSHIPS)
"""Every kind of marker, in the order in which a roll counts through a pool."""
