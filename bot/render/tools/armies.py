"""Saved armies, as messages."""

import re
from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.render.core.actions import Action, Pressable
from bot.render.core.markup import bold, escape, mentions, unmarked
from bot.render.core.parts import view_lines
from bot.render.core.post import (
    OPTIONS_A_MENU,
    Button,
    File,
    Menu,
    Option,
    Post,
    Row,
    batched,
    posts,
    render,
    text_files,
)
from bot.render.tools import army_lines as lines
from bot.rules.forces.army import DIVISIONS_A_FORCE
from bot.rules.forces.formations import USUAL_ELEMENTS, Corps, Echelon
from bot.rules.forces.sheet import Costing, ungrouped
from bot.rules.forces.worlds import INPUTS
from bot.rules.text import capitalised, counted, fold
from bot.services.tools.army_notices import (
    ArmyFile,
    ArmyList,
    ArmySheet,
    ConfirmArmyChange,
    ConfirmArmyDelete,
    Fielded,
    RolledWorld,
)

UNITS_A_PAGE = 8
WHOLE_ARMY = -1
"""Stands in a button's id for every unit and force."""
_OFFICERS_SHOWN = 4
"""The most officers whose rolls are shown. More go in a file, so that the sheet stays one message."""


class ArmyAction(Pressable):
    SAVE = "army-save"
    SAVED = "army-saved"
    OPEN = "army-open"
    PAGE = "army-page"
    UNIT = "army-unit"
    ADD = "army-add"
    ATTACH = "army-attach"
    DETACH = "army-detach"
    RENAME = "army-rename"
    RENAMED = "army-renamed"
    REMOVE = "army-remove"
    OFFICER = "army-officer"
    OFFICERS = "army-officers"
    SURELY_REMOVE = "army-remove-yes"
    SURELY_ROLL = "army-roll-yes"
    ROLL_MISSING = "army-roll-missing"
    GROUP = "army-group"
    DISBAND = "army-disband"
    EXPORT = "army-export"
    DELETE = "army-delete"


@render.register
def rolled_world(notice: RolledWorld) -> list[Post]:
    world = notice.world
    inputs = ".".join(str(getattr(world, key)) for key in INPUTS)
    save = Button("Save this army", ArmyAction.SAVE.id(inputs), ButtonStyle.primary)
    body = ["## A world's army", *lines.world(world, notice.sheet)]
    return posts(body, footer=lines.house_rules(notice.replaced), rows=[[save]])


@render.register
def army_sheet(notice: ArmySheet) -> list[Post]:
    """Show one unit or a page of the army. After a change, show the last page, which is where a new unit is."""
    if notice.sheet and notice.unit is not None:
        return _unit_page(notice, notice.sheet, notice.unit)
    return army_page(notice, -1 if notice.news else 0)


def army_page(notice: ArmySheet, page: int) -> list[Post]:
    sheet, export = notice.sheet, Button("Export", ArmyAction.EXPORT.id(notice.id))
    heading = [*_news(notice), f"## {escape(notice.name)}"]
    if sheet is None:
        return posts([*heading, f"⚠️ {escape(notice.trouble)}"], rows=[[export]])
    pages = batched(list(enumerate(sheet.units)), UNITS_A_PAGE) or [[]]
    page %= len(pages)
    body = [*heading, *lines.leader(sheet), *lines.limits(sheet, notice.allowance), *lines.totals(sheet)]
    body.append(f"### Units, page {page + 1} of {len(pages)}" if len(pages) > 1 else "### Units")
    body += [line for _, unit in pages[page] for line in lines.unit(unit)]
    if not sheet.units:
        body.append("None yet. Add a formation below." if notice.addable else "None yet.")
    body += lines.forces(sheet)
    body += _why_no_more(notice, sheet)

    ids = (notice.id, notice.revision)
    buttons = [export]
    if any(unit.rank for unit in sheet.units):
        buttons.insert(0, Button("Roll officers", ArmyAction.OFFICERS.id(*ids)))
    if len(pages) > 1:
        buttons.append(Button("Previous", ArmyAction.PAGE.id(notice.id, page - 1)))
        buttons.append(Button("Next", ArmyAction.PAGE.id(notice.id, page + 1)))
    units = [Option(unit.name, str(index), lines.kind_of(unit)) for index, unit in pages[page]]
    menus = [
        Menu("Add a formation…", ArmyAction.ADD.id(*ids), list(_formations(notice))),
        Menu("Change a unit…", ArmyAction.UNIT.id(*ids), units),
        *_force_menus(sheet, ids),
    ]
    rows: list[Row] = [*(menu for menu in menus if menu.options), buttons]
    files = text_files("officers.txt", map(unmarked, _rolls(notice))) if notice.rolled[_OFFICERS_SHOWN:] else []
    return posts(body, footer=lines.house_rules(notice.replaced), rows=rows, files=files)


def _why_no_more(notice: ArmySheet, sheet: Costing) -> Iterator[str]:
    """Say why formations are missing from the menu, and what can be done instead."""
    if sheet.is_full(notice.allowance):
        yield (
            "\n**The army has all the units that it may have.** Pick a unit below to attach elements to it, or to "
            "remove it and make room. A moderator can allow more with `/army allow`."
        )
    elif sheet.budget and len(notice.addable) < len(Corps) * len(Echelon):
        yield "-# Formations that the budget does not cover are not offered. `/army budget` changes it."


def _formations(notice: ArmySheet) -> Iterator[Option]:
    for corps, echelon in notice.addable:
        infantry, armor = capitalised(USUAL_ELEMENTS[corps]["infantry"]), USUAL_ELEMENTS[corps]["armor"]
        hint = f"{infantry} and {armor}" if echelon in (Echelon.BRIGADE, Echelon.DIVISION) else infantry
        yield Option(f"{corps.title()} {echelon}", f"{corps} {echelon}", hint)


def _force_menus(sheet: Costing, ids: Sequence[int]) -> list[Menu]:
    free = [Option(f"Include {name}", str(index)) for index, name in ungrouped(sheet.units, sheet.forces).items()]
    forces = [Option(f"Disband {force.name}", str(index)) for index, force in enumerate(sheet.forces, len(sheet.units))]
    prompt = f"Group up to {DIVISIONS_A_FORCE} divisions…"
    return [
        Menu(prompt, ArmyAction.GROUP.id(*ids), free[:OPTIONS_A_MENU], several=True),
        Menu("Disband a force…", ArmyAction.DISBAND.id(*ids), forces[:OPTIONS_A_MENU]),
    ]


def _unit_page(notice: ArmySheet, sheet: Costing, index: int) -> list[Post]:
    unit, ids = sheet.units[index], (notice.id, notice.revision, index)
    body = [
        *_news(notice),
        f"## {escape(unit.name)}",
        f"{lines.kind_of(unit)} of {escape(notice.name)}",
        *lines.cost(unit.cost),
        *([lines.commander(unit.rank, unit.abilities, unit.officer_name)] if unit.rank or unit.officer_name else []),
        "### Elements",
        *(f"{count:,} × {escape(name)}" for name, count in unit.elements),
        "### The whole army",
        *lines.limits(sheet, notice.allowance),
        f"**Price** {sheet.cost.price:,} RP",
    ]
    attach = [
        Option(each.name, each.name, lines.values(each))
        for each in notice.elements
        if sheet.affords(each.price, notice.allowance)
    ]
    detach = [Option(f"{name} ({count:,})", name) for name, count in unit.elements]
    footer = lines.house_rules(notice.replaced)
    if len(attach) < len(notice.elements):
        footer.insert(0, "-# Elements that the budget does not cover are not offered. `/army budget` changes it.")
    if len(attach) > OPTIONS_A_MENU:
        footer.insert(0, "-# For an element that is not in the menus, use `/army attach` or `/army detach`.")
    buttons = [
        Button("Back", ArmyAction.PAGE.id(notice.id, index // UNITS_A_PAGE), ButtonStyle.primary),
        *([Button("Roll officer", ArmyAction.OFFICER.id(*ids))] if unit.rank else []),
        Button("Rename", ArmyAction.RENAME.id(*ids)),
        Button("Remove", ArmyAction.REMOVE.id(*ids), ButtonStyle.danger),
    ]
    rows: list[Row] = [
        *[Menu("Attach an element…", ArmyAction.ATTACH.id(*ids), attach[:OPTIONS_A_MENU])] * bool(attach),
        Menu("Detach an element…", ArmyAction.DETACH.id(*ids), detach[:OPTIONS_A_MENU]),
        buttons,
    ]
    return posts(body, footer=footer, rows=rows)


def _news(notice: ArmySheet) -> Iterator[str]:
    if notice.news:
        yield f"✅ {escape(notice.news)}"
    yield from ["-# The rolls are in the attached file."] if notice.rolled[_OFFICERS_SHOWN:] else _rolls(notice)


def _rolls(notice: ArmySheet) -> Iterator[str]:
    for name, officer in notice.rolled:
        yield lines.officer_rolls(name, officer)
    if any(attempt.passed_over for _, officer in notice.rolled for attempt in officer.attempts):
        yield "-# Rolls in brackets were too dear, or not open to that officer."


@render.register
def army_list(notice: ArmyList) -> list[Post]:
    if not notice.armies:
        return posts(["You have no army in this server. Make one with `/army new` or `/army roll`."])
    body = [f"{bold(name)} · {counted(units, 'unit')}" for _, name, units in notice.armies]
    menu = Menu("Open an army…", ArmyAction.OPEN.id(), [Option(name, str(army)) for army, name, _ in notice.armies])
    return posts(["## Your armies", *body], rows=[menu])


@render.register
def army_file(notice: ArmyFile) -> list[Post]:
    stem = "-".join(re.findall("[a-z0-9]+", fold(notice.name))) or "army"
    line = f"Here is {bold(notice.name)}. Load it with `/army import`, or paste it into a scenario and add its points."
    return posts([line], files=[File(f"{stem}.toml", notice.text.encode())])


@render.register
def confirm_delete(notice: ConfirmArmyDelete) -> list[Post]:
    delete = Button("Delete the army", ArmyAction.DELETE.id(notice.id), ButtonStyle.danger)
    line = f"Delete {bold(notice.name)} for good? A campaign that fielded it keeps its own copy."
    return posts([line], rows=[[delete, Button("Cancel", Action.CANCEL.id())]])


@render.register
def confirm_change(notice: ConfirmArmyChange) -> list[Post]:
    loss, ids = notice.loss, (notice.id, notice.revision)
    part = WHOLE_ARMY if loss.part is None else loss.part
    if loss.by == "removing":
        buttons = [Button("Remove it", ArmyAction.SURELY_REMOVE.id(*ids, part), ButtonStyle.danger)]
    else:
        buttons = [Button("Roll again", ArmyAction.SURELY_ROLL.id(*ids, part), ButtonStyle.danger)]
    if loss.has_vacancies:
        buttons.insert(0, Button("Roll only the missing", ArmyAction.ROLL_MISSING.id(*ids), ButtonStyle.primary))
    return posts([escape(loss.question)], rows=[[*buttons, Button("Back", ArmyAction.PAGE.id(notice.id, 0))]])


@render.register
def fielded(notice: Fielded) -> list[Post]:
    sheet = notice.sheet
    body = [
        f"## {escape(notice.side)} has a new army",
        f"{mentions([notice.user_id])} fielded {bold(notice.army)}.",
        *lines.leader(sheet),
        f"**Units** {len(sheet.units)} of {sheet.most_units}",
        *lines.totals(sheet),
    ]
    if notice.allowed_by:
        body.append(f"{mentions([notice.allowed_by])} allowed it past its limits.")
    if led := [unit for unit in sheet.units if unit.abilities or unit.officer_name]:
        body.append("### Officers")
        body.append("-# Kept as saved, by the moderator" if notice.kept_officers else "-# Rolled afresh for this war†")
        body += [f"{bold(unit.name)} · {lines.commander(unit.rank, unit.abilities, unit.officer_name)}" for unit in led]
    body += [*lines.forces(sheet), *view_lines(notice.board)]
    footer, files = lines.house_rules(notice.replaced), []
    if notice.dice:
        footer.insert(0, f"-# The officers' dice are in the file. Seed hash `{notice.commitment}`")
        files = text_files("officers.txt", notice.dice)
    return posts(body, footer=footer, files=files)
