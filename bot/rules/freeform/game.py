"""Freeform as a kind of campaign. Players' words are in their orders only, never in a state or an event."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from bot.rules import limits
from bot.rules.dice.stream import Dice
from bot.rules.drafting import WAR, HasDrafts
from bot.rules.editing import Editor, Field, Target
from bot.rules.freeform import scenario, spreadsheet, steps, typed, views
from bot.rules.freeform.lobby import FreeformDrafter
from bot.rules.freeform.table import UPGRADES, Standing, Table, check, known, renamed
from bot.rules.freeform.values import ADD_SIDE, LOBBY_FIELDS, ROSTER_FIELDS
from bot.rules.kind import (
    EVERYONE,
    MODERATORS,
    UMPIRE,
    Change,
    Edit,
    Event,
    Guide,
    Next,
    Orders,
    Reading,
    Resolution,
    Secrets,
    Setting,
    Situation,
    Topic,
    View,
)
from bot.rules.reading import messages
from bot.rules.side_sheets import Difference, Giving, HasSheets, Meant, Upload
from bot.rules.stored import StoredForm
from bot.rules.tables import Tables
from bot.rules.text import choose, clean_name, counted, fold, nearest


class Freeform(Editor[Table], HasSheets[Table], HasDrafts[Table]):
    """The freeform kind. Its one ordinary edit renames a side, and the rest are for its sheets and its roster."""

    name = "freeform"
    form = StoredForm(Table, check, upgrades=UPGRADES)
    drafter = FreeformDrafter()
    sorts, longest_edit = "side", 6_000  # Discord lets a moderator type no more than this.
    settings = (Setting("reveal", (EVERYONE, MODERATORS), "Freeform: who gets the orders when a turn closes"),)

    def settle(self, data: Mapping[str, Any], tables: Tables, dice: Dice) -> dict[str, Any]:
        return scenario.settled(data)

    def set_up(self, data: Mapping[str, Any], tables: Tables, dice: Dice | None = None) -> Table:
        return scenario.first_state(data)

    def facts(self, settled: Mapping[str, Any]) -> tuple[str, ...]:
        who = "everyone" if settled["reveal"] == EVERYONE else "the moderators alone"
        orders = f"Orders are free text. When a turn closes they go to {who}, and the moderator rules on them."
        return (orders, "Name your own side when you run /campaign join.") if settled["open_sides"] else (orders,)

    def situation(self, table: Table) -> Situation:
        is_veiled = table.reveal != EVERYONE
        orders = dict.fromkeys(range(len(table.sides)), MODERATORS) if is_veiled else {}
        kept = Secrets(orders, until_the_end=table.keeps_secrets, for_moderators=is_veiled)
        return Situation(table.title, table.sides, playing=table.playing, awaited=table.playing, secrets=kept)

    def known(self, table: Table, side: int | None) -> Table:
        return known(table, side)

    def read(self, table: Table, side: int, text: str, standing: Orders) -> Reading:
        return messages.read_message(text, standing)

    def view(self, table: Table) -> View:
        return views.board(table)

    def briefing(self, table: Table, side: int) -> View:
        return views.sheets(table, side)

    def rules(self, table: Table) -> tuple[Topic, ...]:
        lines = (
            *self.facts({"reveal": table.reveal, "open_sides": False}),
            "Dice written as [[2d6]] are rolled when the turn closes.",
            "The moderator can keep counters and notes for each side. /sheet show has yours, and /sheet give makes "
            "a gift. A counter's change per turn is made when the turn closes.",
            "The moderator says how the game is won, and opens each turn.",
        )
        return (Topic("A freeform game", lines),)

    def guide(self, table: Table, side: int) -> Guide:
        verbs = (("any text", "messages and text files add up"), ("[[2d6]]", "is rolled when the turn closes"))
        return Guide(("The cavalry crosses the ford at dawn [[2d6]].",), verbs)

    def targets(self, table: Table) -> Iterable[Target]:
        return (Target(name, name, name, {"name": Field(renamed)}, name) for name in table.sides)

    def target_named(self, typed: str, targets: Mapping[str, Target]) -> str:
        return choose(typed, targets, self.sorts)

    def edit_choices(self, table: Table, target: str | None, /) -> tuple[str, ...]:
        return (*table.sides, typed.EVERY_SIDE, WAR) if target is None else tuple(typed.fields_in_play(table, target))

    def edit(self, table: Table, edit: Edit, /) -> Change[Table]:
        if not self.is_for_sheets(edit, started=True):
            return super().edit(table, edit)
        exact = steps.steps_in(edit)
        return self.edit(table, self.read_edit(table, UMPIRE, edit).edit) if exact is None else steps.take(table, exact)

    def veiled(self, table: Table, salt: str, /) -> Table:
        return replace(table, salt=salt) if table.keeps_secrets else table

    def resolve(self, table: Table, orders: Mapping[int, Orders], dice: Dice) -> Resolution[Table]:
        title = "Orders are revealed" if table.reveal == EVERYONE else "Orders are with the moderators"
        silent = [table.sides[side] for side in table.playing if not orders.get(side)]
        events = [Event("outcome", title, tuple(f"{name} sent no orders." for name in silent))]
        for side, name in enumerate(table.sides):
            if own := orders.get(side):
                rolls = list(messages.roll_dice(side, own, dice))
                log = (counted(len(own), "message"), *(logged for _, logged in rolls))
                events.append(Event("orders", name, (), log, table.reveal, side, tuple(shown for shown, _ in rolls)))
        return Resolution(steps.next_turn(table), tuple(events), Next.MODERATOR)

    def is_for_sheets(self, edit: Edit, /, *, started: bool) -> bool:
        return fold(edit.field) not in (("name",) if started else (*LOBBY_FIELDS, *ROSTER_FIELDS))

    def read_edit(self, table: Table, viewer: int | None, edit: Edit, /) -> Meant:
        return steps.meant(table, viewer, typed.read_edit(table, viewer, edit))

    def read_gift(self, table: Table, giver: int, giving: Giving, /) -> Meant:
        return Meant(steps.meant(table, giver, [typed.read_gift(table, giver, giving)]).edit)

    def read_upload(self, table: Table, viewer: int | None, upload: Upload, downloaded: Table | None, /) -> Meant:
        return steps.meant(table, viewer, *spreadsheet.read_upload(table, upload, downloaded))

    def as_csv(self, table: Table, version: int, /) -> str:
        return spreadsheet.as_csv(table, version)

    def sheets_shown(self, table: Table, viewer: int | None, /) -> View:
        return views.sheets(table, viewer)

    def sheet_choices(self, table: Table, target: str | None, /) -> tuple[str, ...]:
        return (typed.EVERY_SIDE,) * bool(table.sides) if target is None else tuple(typed.line_fields(table, target))

    def counters(self, table: Table, side: int, /) -> tuple[str, ...]:
        return typed.counters_of(table, side)

    def differences(self, before: Table, after: Table, /) -> tuple[Difference, ...]:
        return tuple(views.differences(before, after))

    def arrival(self, table: Table, name: str, /) -> Edit | None:
        sheets = dict(zip(map(fold, table.sides), table.sheets, strict=True))
        if fold(name) in sheets:
            is_new = sheets[fold(name)].standing is Standing.EXPECTED
        else:
            is_new = not nearest(name, table.sides) and not any(fold(name) in side for side in sheets)
        return Edit(WAR, ADD_SIDE, f"{clean_name(name)},") if is_new else None

    def outlasting_undo(self, restored: Table, latest: Table, /) -> Edit | None:
        kept: list[steps.Step] = [steps.KeepSecrets()] * (latest.keeps_secrets and not restored.keeps_secrets)
        taken = set(map(fold, restored.sides))
        for name in latest.sides[len(restored.sides) :]:
            # The undo may have given another side its old name back.
            numbered = (f"{name[: limits.NAME_LENGTH - 3]} {n}" if n > 1 else name for n in count(1))
            kept.append(arrival := steps.Arrive(next(each for each in numbered if fold(each) not in taken), later=True))
            taken.add(fold(arrival.name))
        return steps.as_edit(kept) if kept else None

    def dealt(self, table: Table, /) -> Table:
        return replace(table, face_down=False)

    def scenario_shown(self, settled: Mapping[str, Any], /, *, whole: bool) -> dict[str, Any]:
        table = scenario.first_state(settled)
        return {**settled, "sides": scenario.sides_of(table if whole else known(table, None))}
