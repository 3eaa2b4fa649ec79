"""A moderator's changes to a rebellion. Moderators play too, so no answer depends on what the rebels cannot see."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from bot.rules import modifiers, proof
from bot.rules.battles.ships import PICKET, Ships
from bot.rules.battles.starbase import POINTS_A_PERCENT
from bot.rules.editing import Editor, Field, Target, changed, coded_targets, find, number, option, side_targets
from bot.rules.errors import Refusal
from bot.rules.kind import Edit
from bot.rules.optional import Addressed
from bot.rules.rebellion import budget, edit_names
from bot.rules.rebellion.bounds import LARGEST, MOST_BASES, forces_in
from bot.rules.rebellion.edit_modifiers import give_modifier
from bot.rules.rebellion.naming import without_the
from bot.rules.rebellion.scenario import DIFFICULTIES, LONGEST_WAR, SYNONYMS, TEMPERAMENTS
from bot.rules.rebellion.sight import known
from bot.rules.rebellion.space import CAPITAL, EDGE, RIM
from bot.rules.rebellion.upkeep import MOST_PLATFORMS
from bot.rules.rebellion.war import GOVERNMENT, MOST_FLEETS, REBELS, Fleet, Outpost, Rebellion, Region, Worth, camp
from bot.rules.text import choose, clean_name, counted, fold

Changed = tuple[Rebellion, str]
_MOST_MODIFIER, _MOST_BUILT, _BEST_SKILL = 10, 100, 20
ALLOWANCE = 50_000
"""The most ships, troops and crews that a campaign's edits may give in all.

Play adds too few to reach an import's limit.
"""
_FORCES = {"pickets": PICKET} | dict.fromkeys(
    ("ships", "troops", "new fleet", "crews", "garrison", "guard", "outpost", "cannon", "platforms", "yards"), 1
)
_A_NEW_HOLDER = 100
_NO_CHANGE = "That is how it already stands, so I changed nothing."


def _most_given(edit: Edit) -> int:
    """Return the most that an accepted edit can have added. A word such as `new` counts as any field that has it."""
    fields = [field for field in (*_FORCES, "holder") if _could_mean(edit.field, field)]
    try:
        return number(edit.value.strip(), 0, LARGEST) * max((_FORCES.get(field, 1) for field in fields), default=0)
    except Refusal:
        return _A_NEW_HOLDER * ("holder" in fields)


def _could_mean(typed: str, field: str) -> bool:
    try:
        return bool(choose(typed, (field,), "field"))
    except Refusal:
        return False


def _title(war: Rebellion, _: None, typed: str) -> Changed:
    return replace(war, title=clean_name(typed)), changed("The war", "the title", war.title, clean_name(typed))


def _turn_limit(war: Rebellion, _: None, typed: str) -> Changed:
    limit = number(typed, war.month, LONGEST_WAR)
    return replace(war, month_limit=limit), changed("The war", "the turn limit", war.month_limit, limit)


def _difficulty(war: Rebellion, _: None, typed: str) -> Changed:
    new: Any = option(SYNONYMS.get(fold(typed), typed), DIFFICULTIES, "difficulty")
    if new == war.difficulty:
        raise Refusal(_NO_CHANGE)
    return replace(war, difficulty=new), changed("The war", "the difficulty", war.difficulty, new)


def _temperament(war: Rebellion, _: None, typed: str) -> Changed:
    """Set the temperament, without saying what it was. A hidden one is rolled as the budget is spent."""
    new: Any = option(SYNONYMS.get(fold(typed), typed), TEMPERAMENTS, "temperament")
    if new == "hidden" and war.budget is None:
        raise Refusal("A temperament can be hidden only until the budget is spent.")
    after = replace(war, temperament=new, hides_temperament=new == "hidden")
    return after, f"The Government's temperament is now {new}."


def _yards(war: Rebellion, side: int, typed: str) -> Changed:
    count = number(typed, 0, _MOST_BUILT)
    return replace(war, yards=count), f"{war.sides[side]}: its yards now have {counted(count, 'ship')} for a new fleet."


def _command(war: Rebellion, fleet: Fleet, typed: str) -> Changed:
    side = war.sides.index(option(typed, [war.sides[side] for side in war.commands], "rebel command"))
    sentence = changed(fleet.code, "its command", war.sides[fleet.command], war.sides[side])
    return war.with_fleets(replace(fleet, command=side)), sentence


def _worth(war: Rebellion, region: Region, typed: str) -> Changed:
    worths: dict[str, Worth] = {"shipyard": "shipyard", "populous": "populous", "none": ""}
    new = option(typed, worths, "trait")
    sentence = changed(war.label(region.code), "its trait", region.worth or "none", new)
    return war.with_region(region.code, worth=worths[new]), sentence


def _modifier(war: Rebellion, side: int, typed: str) -> Changed:
    new = number(typed, -_MOST_MODIFIER, _MOST_MODIFIER)
    rebel, government = (new if each == camp(side) else old for each, old in enumerate(war.adjustments))
    whose, was = war.camps[camp(side)], war.adjustments[camp(side)]
    sentence = changed(whose, "the modifier to every roll to hit", f"{was:+}", f"{new:+}")
    return replace(war, adjustments=(rebel, government)), sentence


def _store(name: str, least: int, most: int, war: Rebellion, _: int, typed: str) -> Changed:
    new = number(typed, least, most)
    changes: dict[str, Any] = {name: new}
    return replace(war, **changes), changed(war.camps[REBELS], f"the count of {name}", getattr(war, name), new)


def _pickets(war: Rebellion, _: int, typed: str) -> Changed:
    new = number(typed, 0, _MOST_BUILT)
    sentence = changed(war.camps[REBELS], "the count of pickets", war.picket_ships // PICKET, new)
    return replace(war, picket_ships=new * PICKET), sentence


def _outfit(name: str, war: Rebellion, _: int, typed: str) -> Changed:
    item, old = budget.ITEMS[name], getattr(war.outfit, name)
    new: int = (
        number(typed, item.least, item.most) if item.most > 1 else option(typed, ("yes", "no"), "answer") == "yes"
    )
    shown = (value if item.most > 1 else "yes" if value else "no" for value in (old, new))
    changes: dict[str, Any] = {name: new}
    return replace(war, outfit=replace(war.outfit, **changes)), changed(war.camps[REBELS], name, *shown)


def _new_fleet(war: Rebellion, side: int, typed: str) -> Changed:
    count = number(typed, 1, budget.ITEMS[budget.SHIPS].most)
    is_full = len(war.fleets_of(camp(side))) >= MOST_FLEETS
    if side == GOVERNMENT:
        guard = war.regions[CAPITAL].guard + Ships.standard(count)
        launched = war.launch(side, CAPITAL, Ships.standard(count), mustered=count)[0]
        after = war.with_region(CAPITAL, guard=guard) if is_full else launched
        return after, f"{war.sides[side]} gets {counted(count, 'more ship')}, at the capital."
    if is_full:
        raise Refusal(f"A side can have at most {MOST_FLEETS} fleets.")
    after, fleet = war.launch(REBELS, RIM, Ships(light=count), command=side)
    return after, f"{war.sides[side]} gets a new fleet, {fleet.code}, of {counted(count, 'ship')} at {war.rim}."


def _ships(war: Rebellion, fleet: Fleet, typed: str) -> Changed:
    count = number(typed, 0, LARGEST)
    ships = fleet.ships.largest(count) + Ships(light=max(0, count - fleet.ships.count))
    after = war.with_fleets(replace(fleet, ships=ships, mustered=count if fleet.mustered else 0))
    return after, changed(fleet.code, "the count of ships", fleet.ships.count, count)


def _place(war: Rebellion, fleet: Fleet, typed: str) -> Changed:
    names = {code: region.name for code, region in war.regions.items()} | {RIM: RIM, EDGE: EDGE}
    names |= {code: without_the(name) for code, name in war.outside.items()}
    said = {fold(name): code for code, name in war.outside.items()} | {fold(code): code for code in names}
    place = said.get(fold(typed)) or find(typed, names, "place", war.label)
    if war.owner(place) != fleet.side:
        raise Refusal(f"{fleet.code} can be put only in its own side's space. It goes into the enemy's by an order.")
    sentence = changed(fleet.code, "its place", war.label(fleet.at), war.label(place))
    return war.with_fleets(replace(fleet, at=place)), sentence


def _troops(war: Rebellion, fleet: Fleet, typed: str) -> Changed:
    size = number(typed, 0, budget.ITEMS["troops"].most)
    army = fleet.army.part(size) if fleet.army else war.outfit.recruits(size)
    return war.with_fleets(replace(fleet, army=army)), changed(fleet.code, "the count of troops", fleet.army.size, size)


def _skill(war: Rebellion, fleet: Fleet, typed: str) -> Changed:
    skill = number(typed, 0, _BEST_SKILL)
    if not fleet.army:
        raise Refusal(f"{fleet.code} has no troops aboard.")
    after = war.with_fleets(replace(fleet, army=replace(fleet.army, skill=skill)))
    return after, changed(fleet.code, "its troops' skill", fleet.army.skill, skill)


def _holder(war: Rebellion, region: Region, typed: str) -> Changed:
    side, label = camp(war.sides.index(option(typed, war.sides, "side"))), war.label(region.code)
    if side == region.holder:
        raise Refusal(_NO_CHANGE)
    if region.code == CAPITAL:
        raise Refusal("Taking the capital ends the war, so it must be taken in a turn.")
    kept = ("code", "name", "bases", "garrison", "worth", "peace_guard", "peace_outpost")
    new = Region(**{key: getattr(region, key) for key in kept}).at_peace(holder=side, orbit=side)
    new = replace(new, guard=Ships()) if side == REBELS else new
    home = (RIM, CAPITAL)[1 - side]
    after = war.with_fleets(*(replace(fleet, at=home) for fleet in war.fleets_of(1 - side, region.code)))
    sentence = changed(label, "the holder", war.camps[region.holder], war.camps[side])
    return replace(after, regions={**war.regions, region.code: new}), sentence


def _bases(war: Rebellion, region: Region, typed: str) -> Changed:
    count = number(typed, 0, MOST_BASES)
    bases = region.with_bases(count).bases
    sentence = changed(war.label(region.code), "the count of starbases", len(region.bases), count)
    return war.with_region(region.code, bases=bases), sentence


def _damage(war: Rebellion, region: Region, typed: str) -> Changed:
    percent = number(typed.removesuffix("%"), 0, 99)
    bases = tuple(replace(base, damage=percent * POINTS_A_PERCENT) for base in region.bases)
    sentence = f"{war.label(region.code)}: any starbase is now {percent}% damaged."
    return war.with_region(region.code, bases=bases), sentence


def _garrison(war: Rebellion, region: Region, typed: str) -> Changed:
    army = war.outfit.recruits(number(typed, 0, _MOST_BUILT))
    sentence = changed(war.label(region.code), "the garrison", region.garrison.size, army.size)
    return war.with_region(region.code, garrison=army), sentence


def _guard(war: Rebellion, region: Region, typed: str) -> Changed:
    ships = Ships.standard(number(typed, 0, budget.ITEMS[budget.SHIPS].most))
    sentence = f"{war.label(region.code)}: its guarding fleet is now {counted(ships.count, 'ship')}."
    return war.with_region(region.code, guard=ships), sentence


def _outpost(war: Rebellion, region: Region, typed: str) -> Changed:
    size, usual = number(typed, 0, budget.ITEMS["troops"].most), Outpost()
    has_weapons = size >= usual.size
    outpost = replace(usual, infantry=usual.infantry + size - usual.size) if has_weapons else Outpost(size, 0, 0, 0)
    sentence = f"{war.label(region.code)}: its outpost is now {counted(size, 'member')}."
    return war.with_region(region.code, outpost=outpost), sentence


def _defence(name: str, words: str, most: int, war: Rebellion, region: Region, typed: str) -> Changed:
    count = number(typed, 0, most)
    sentence = changed(war.label(region.code), f"the count of {words}", getattr(region, name), count)
    return war.with_region(region.code, **{name: count}), sentence


def _rebels_at_war(war: Rebellion, side: int) -> bool:
    return side != GOVERNMENT and war.budget is None


def _government_has_orbit(war: Rebellion, region: Region) -> bool:
    return region.holder == region.orbit == GOVERNMENT


WAR_FIELDS = {
    "title": Field(_title),
    "turn limit": Field(_turn_limit),
    "difficulty": Field(_difficulty),
    "temperament": Field(_temperament),
}
SIDE_FIELDS = {
    "name": Field(edit_names.side),
    "modifier": Field(_modifier),
    "budget": Field(
        partial(_store, "budget", budget.LEAST_BUDGET, budget.MOST_BUDGET),
        lambda war, side: side == war.leader and war.budget is not None,
    ),
    "new fleet": Field(_new_fleet, lambda war, side: war.budget is None and side not in war.given_up),
    "yards": Field(_yards, lambda war, side: side == GOVERNMENT and war.budget is None),
    **{name: Field(partial(_store, name, 0, LARGEST), _rebels_at_war) for name in ("crews", "pirates")},
    "pickets": Field(_pickets, _rebels_at_war),
    **{key: Field(partial(_outfit, key), _rebels_at_war) for key in ("training", "tech", "stealth", "spies", "comms")},
}
_FLEET_FIELDS = {
    "name": Field(edit_names.fleet),
    "command": Field(_command, lambda war, fleet: fleet.side == REBELS and war.has_allies),
    "ships": Field(_ships),
    "place": Field(_place),
    "troops": Field(_troops, lambda _, fleet: fleet.side == REBELS),
    "skill": Field(_skill, lambda _, fleet: fleet.side == REBELS),
}
REGION_FIELDS = {
    "name": Field(edit_names.colony),
    "trait": Field(_worth),
    "holder": Field(_holder),
    "starbases": Field(_bases),
    "damage": Field(_damage),
    "garrison": Field(_garrison, lambda _, region: region.holder == REBELS),
    "guard": Field(_guard, _government_has_orbit),
    "outpost": Field(_outpost, lambda _, region: region.holder == GOVERNMENT),
    "cannon": Field(partial(_defence, "cannon", "ion cannon", _MOST_BUILT), _government_has_orbit),
    "platforms": Field(partial(_defence, "platforms", "platforms", MOST_PLATFORMS), _government_has_orbit),
    modifiers.FIELD: Field(lambda war, region, typed: give_modifier(war, region.code, typed)),
}


def outside_targets(war: Rebellion, *, in_play: bool) -> Iterator[Target]:
    for code, name in war.outside.items():
        fields = {modifiers.FIELD: Field(give_modifier)} if in_play and code == EDGE else {}
        fields["name"] = Field(edit_names.outside)
        yield Target(code, without_the(name), f"Place: {name}", fields, code, (code, f"the {code}", name))


class RebellionEditor(Editor[Rebellion]):
    sorts = "fleet in sight, colony or side"
    codes_come_first = True

    def targets(self, war: Rebellion) -> Iterator[Target]:
        yield Target("war", "The war", "The war", WAR_FIELDS)
        yield from side_targets(war.sides, SIDE_FIELDS)
        yield from coded_targets((fleet for fleet in war.fleets.values() if fleet.identified), _FLEET_FIELDS)
        yield from coded_targets(war.regions.values(), REGION_FIELDS)
        yield from outside_targets(war, in_play=True)

    def target_named(self, typed: str, targets: Mapping[str, Target]) -> str:
        """Return the code of the target that was typed. A colony or a side comes before the Rim and the Edge."""
        try:
            return super().target_named(typed, {code: targets[code] for code in targets if code not in (RIM, EDGE)})
        except Refusal:
            return super().target_named(typed, targets)

    def address(self, known: Rebellion, edit: Edit, /) -> Addressed:
        """Find the target in its maker's view, since the whole state also has fleets that they cannot see."""
        return Addressed(replace(edit, target=self.aim(known, edit)[0].label))

    def veiled(self, war: Rebellion, salt: str, /) -> Rebellion:
        return replace(war, veil=proof.digest([war.veil, salt]))

    def keeper_of(self, war: Rebellion, edit: Edit, /) -> int | None:
        target, field = self.aim(war, edit)
        if field in ("name", "holder", "trait", "command", modifiers.FIELD):
            return None
        if target.code in war.regions:
            return war.owner(target.code)
        return war.fleets[target.code].commander if target.code in war.fleets else target.subject

    def targets_with(self, known: Rebellion, field: str, /) -> tuple[str, ...]:
        # A side's own "modifier" is another thing, which has no place.
        sides = [each.label for each in side_targets(known.sides, {}) if field == modifiers.FIELD]
        return tuple(label for label in super().targets_with(known, field) if label not in sides)

    def check_allowance(self, before: Rebellion, after: Rebellion, edit: Edit, earlier: Iterable[Edit]) -> None:
        """Refuse an edit past the allowance. It goes by the typed figures, and not by what is hidden."""
        if not (given := _most_given(edit)) or sum(forces_in(known(after, None))) < sum(forces_in(known(before, None))):
            return
        if given > (left := max(0, ALLOWANCE - sum(map(_most_given, earlier)))):
            raise Refusal(
                f"A campaign's edits can give {ALLOWANCE:,} ships, troops and crews in all, and {left:,} are left. "
                "You can still reduce a force that is in sight."
            )
