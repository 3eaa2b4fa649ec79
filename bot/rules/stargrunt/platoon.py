"""A platoon's draw, and each choice that its player then makes. Markers are known by their place in the draw."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any, Self

from pydantic import Field

from bot.rules.dice.stream import Roll
from bot.rules.errors import Refusal
from bot.rules.stargrunt import pools
from bot.rules.stargrunt.markers import Marker, Value
from bot.rules.stargrunt.morale import MOST_THREAT, Check, CheckKind, Confidence, Correction
from bot.rules.stargrunt.muster import Muster
from bot.rules.stargrunt.pools import Bag, Pull
from bot.rules.text import counted

RECORD_LENGTH = 200


class Offer(Value):
    """The two markers that a specialist drew."""

    name: str
    pulls: tuple[Pull, ...]
    kept: int | None = None


def letter(place: int) -> str:
    return ascii_uppercase[place]


def draw(muster: Muster, roll: Roll) -> "Platoon":
    fresh = pools.full_bag(muster.pool)
    drawn, _ = pools.pull(muster.pool, fresh, max(pools.HAND, muster.squads), roll)
    return Platoon(muster=muster, drawn=drawn, specialists_bag=fresh).next_offer(roll)


class Platoon(Value):
    muster: Muster
    drawn: tuple[Pull, ...]
    discarded: tuple[int, ...] = ()
    assigned: tuple[int, ...] = ()
    """The marker of each squad so far."""
    commander: int | None = None
    armoured: int | None = None
    specialists_bag: Bag
    offers: tuple[Offer, ...] = ()
    confidence: dict[str, Confidence] = Field(default_factory=dict)
    record: tuple[Check | Correction, ...] = ()
    recorded: int = 0
    """How many entries there have been. The record keeps only the latest."""

    def marker(self, place: int) -> Marker:
        marker = self.drawn[place].marker
        marker = marker.better_led() if place == self.commander else marker
        return marker.better_quality() if place == self.armoured else marker

    @property
    def kept(self) -> list[int]:
        return [place for place in range(len(self.drawn)) if place not in self.discarded]

    @property
    def to_discard(self) -> int:
        return len(self.kept) - self.muster.squads

    @property
    def unassigned(self) -> list[int]:
        return [place for place in self.kept if place not in self.assigned]

    def squad_of(self, place: int) -> str | None:
        return self.muster.squad_names[self.assigned.index(place)] if place in self.assigned else None

    @property
    def command_choices(self) -> list[int]:
        open_ = self.muster.command and self.commander is None and not self.to_discard
        return [place for place in self.kept if open_ and self.marker(place).better_led() != self.marker(place)]

    @property
    def armour_choices(self) -> list[int]:
        open_ = self.muster.armour and self.armoured is None and not self.to_discard
        return [place for place in self.kept if open_ and self.marker(place).better_quality() != self.marker(place)]

    @property
    def open_offer(self) -> Offer | None:
        return next((offer for offer in self.offers if offer.kept is None), None)

    @property
    def can_undo(self) -> bool:
        chosen = self.discarded or self.assigned or (self.commander, self.armoured) != (None, None)
        return bool(chosen) and not self.recorded

    @property
    def units(self) -> dict[str, Marker]:
        """Return the marker of each squad and specialist that has one."""
        squads = dict(zip(self.muster.squad_names, map(self.marker, self.assigned), strict=False))
        return squads | {offer.name: offer.pulls[offer.kept].marker for offer in self.offers if offer.kept is not None}

    def confidence_of(self, unit: str) -> Confidence:
        return self.confidence.get(unit, Confidence.CONFIDENT)

    def discard(self, places: Sequence[int]) -> Self:
        if not set(places) <= set(self.kept):
            raise Refusal("That marker is not in your hand.")
        if len(set(places)) > self.to_discard:
            raise Refusal(f"Every squad needs a marker, so you can discard only {counted(self.to_discard, 'marker')}.")
        return self._with(discarded=tuple(sorted({*self.discarded, *places})))._last_marker_assigned()

    def assign(self, places: Sequence[int]) -> Self:
        """Give these markers to the next squads that have none."""
        if self.to_discard:
            raise Refusal(f"Discard {counted(self.to_discard, 'marker')} first.")
        if len(set(places)) < len(places) or not set(places) <= set(self.unassigned):
            raise Refusal("That marker is not free.")
        return self._with(assigned=(*self.assigned, *places))._last_marker_assigned()

    def _last_marker_assigned(self) -> Self:
        return self._with(assigned=(*self.assigned, *self.unassigned)) if len(self.unassigned) == 1 else self

    def upgrade_command(self, place: int) -> Self:
        if place not in self.command_choices:
            raise Refusal("A command platoon improves the leadership of one marker that it keeps, never past 1.")
        return self._with(commander=place)

    def upgrade_armour(self, place: int) -> Self:
        if place not in self.armour_choices:
            raise Refusal("Powered armour raises the quality of one kept marker, and by a house rule never past Elite.")
        return self._with(armoured=place)

    def undo(self) -> Self:
        """Go back to the markers as drawn. Specialists' picks stand, because each decided what the next could draw."""
        if self.recorded:
            raise Refusal("This platoon is in play, so its choices stand.")
        return self._with(discarded=(), assigned=(), commander=None, armoured=None)

    def keep(self, choice: int, roll: Roll) -> Self:
        """Keep one marker for the specialist whose turn it is, and put the other back."""
        offer = self.open_offer
        if not offer or choice not in (0, 1):
            raise Refusal("No specialist has that marker to pick.")
        return self._with(
            offers=(*self.offers[:-1], offer.model_copy(update={"kept": choice})),
            specialists_bag=pools.put_back(self.specialists_bag, offer.pulls[1 - choice].marker),
        ).next_offer(roll)

    def next_offer(self, roll: Roll) -> Self:
        if not (waiting := self.muster.specialists[len(self.offers) :]):
            return self
        pulls, bag = pools.pull(self.muster.pool, self.specialists_bag, 2, roll)
        return self._with(offers=(*self.offers, Offer(name=waiting[0], pulls=pulls)), specialists_bag=bag)

    def check(self, kind: CheckKind, unit: str, threat: int, roll: Roll) -> Self:
        if not 0 <= threat <= MOST_THREAT:
            raise Refusal(f"A threat level is 0 to {MOST_THREAT}.")
        marker, before = self.units[unit], self.confidence_of(unit)
        face = roll(marker.quality.die)
        return self._noting(Check(kind=kind, unit=unit, marker=marker, threat=threat, face=face, before=before))

    def correct(self, unit: str, level: Confidence) -> Self:
        return self._noting(Correction(unit=unit, before=self.confidence_of(unit), after=level))

    def _noting(self, entry: Check | Correction) -> Self:
        return self._with(
            confidence={**self.confidence, entry.unit: entry.after},
            record=(*self.record, entry)[-RECORD_LENGTH:],
            recorded=self.recorded + 1,
        )

    def _with(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)
