"""The moderator's Set up menu, and the lobby as a file."""

from enum import auto

from discord import ButtonStyle, ui

from bot.render.core.actions import Action, Pressable
from bot.render.core.file import File
from bot.render.core.markup import bold, escape
from bot.render.core.post import OPTIONS_A_MENU, ROWS, Button, Menu, Option, Post, Row, batched, posts, render
from bot.render.core.wire import Box, form
from bot.rules.drafting import WAR, Task
from bot.rules.text import capitalised, counted, fold, listed
from bot.services.campaigns.lobbies import mark_of
from bot.services.campaigns.notices import ConfirmReroll, ScenarioFile, SetUpMenu, WhichTarget

_TARGETS_A_PAGE = OPTIONS_A_MENU * (ROWS - 1)
_MOST_LOSSES_SHOWN = 8


class SetUpAction(Pressable):
    SET_SIZE = auto()
    SET_SWITCH = auto()
    SET_CHOICE = auto()
    SET_CLOCK = auto()
    SET_CLOCK_TYPED = auto()
    SET_TASK = auto()
    SET_PAGE = auto()
    SET_TARGET = auto()
    SET_TYPED = auto()
    SET_REROLL = auto()
    SET_FILE = auto()


@render.register
def set_up_menu(notice: SetUpMenu) -> list[Post]:
    campaign, rows, buttons = notice.campaign.id, list[Row](), []
    lines = [f"## Set up {escape(notice.campaign.name)}", *[f"✅ {escape(notice.news)}"] * bool(notice.news)]
    lines.append(f"**Sides** {escape(listed(notice.sides)) or 'none yet'}")
    if notice.sizes:
        sizes = [Option(capitalised(size), size, "Rolls a new map and new armies") for size in notice.sizes]
        rows.append(Menu(f"Size: {notice.size}", SetUpAction.SET_SIZE.id(campaign), sizes))
    for field, values, now, about in notice.switches:
        label, others = f"{capitalised(field)}: {now}", [value for value in values if value != now]
        if not others:
            continue
        lines.append(f"{bold(capitalised(field))} {escape(now)}\n-# {escape(about)}")
        # A word or two fits a button, and anything longer reads better in a menu.
        if len(values) == 2 and " " not in now:
            buttons.append(Button(label, SetUpAction.SET_SWITCH.id(campaign, field, others[0])))
        else:
            options = [Option(capitalised(value), value) for value in values]
            rows.append(Menu(label, SetUpAction.SET_CHOICE.id(campaign, field), options))
    lines.append(f"**Deadline** {escape(' '.join(notice.clock))}")
    rows.append([*buttons, Button("Deadline", SetUpAction.SET_CLOCK.id(campaign))])
    tasks = [Option(label, fold(label)) for label in notice.tasks]
    rows.append(Menu("Add, rename or remove…", SetUpAction.SET_TASK.id(campaign), tasks))
    reroll = [Button("Reroll", Action.REROLL.id(campaign))] * notice.can_reroll
    looks = [
        Button("See the board", Action.BOARD.id(campaign)),
        Button("Get the file", SetUpAction.SET_FILE.id(campaign)),
    ]
    rows.append([*reroll, *looks, Button("Start", Action.START.id(campaign), ButtonStyle.success)])
    return posts(lines, footer=["-# The lobby shows each change. `/mod edit` can change more."], rows=rows, most=1)


@render.register
def which_target(notice: WhichTarget) -> list[Post]:
    campaign, key, pages = notice.campaign.id, fold(notice.task), batched(notice.targets, _TARGETS_A_PAGE)
    page = notice.page % len(pages)
    rows: list[Row] = [
        Menu(
            f"{labels[0]} to {labels[-1]}" if len(notice.targets) > OPTIONS_A_MENU else "Pick one…",
            SetUpAction.SET_TARGET.id(campaign, key, number),
            [Option(label.removeprefix("Side: "), mark_of(label)) for label in labels],
        )
        for number, labels in enumerate(batched(pages[page], OPTIONS_A_MENU))
    ]
    more = [Button("More", SetUpAction.SET_PAGE.id(campaign, key, page + 1))] * (len(pages) > 1)
    rows.append([*more, Button("Back", Action.SET_UP.id(campaign))])
    return posts([f"{bold(notice.task)}: which one?" + " It goes as soon as you pick it." * notice.at_once], rows=rows)


def task_form(campaign: int, task: Task, target: str) -> ui.Modal:
    action = SetUpAction.SET_TYPED.id(campaign, fold(task.label), mark_of(target))
    return form(task.label, action, Box("text", task.asks, "" if target == WAR else target, task.example))


def clock_form(campaign: int) -> ui.Modal:
    return form(
        "Deadline",
        SetUpAction.SET_CLOCK_TYPED.id(campaign),
        Box("deadline", "How long a turn lasts", "A length, or fixed times", "3 days, weekly, or mon,thu 20:00"),
        Box("zone", "Time zone", "For fixed times. Left empty, it stays as it is", "Europe/London", required=False),
    )


@render.register
def confirm_reroll(notice: ConfirmReroll) -> list[Post]:
    campaign, rest = notice.campaign.id, len(notice.lost) - _MOST_LOSSES_SHOWN
    lines = [f"**Roll a new war?** You would lose {counted(len(notice.lost), 'change')} that you made by hand:"]
    lines += [f"• {escape(each)}" for each in notice.lost[:_MOST_LOSSES_SHOWN]] + [f"• and {rest} more"] * (rest > 0)
    lines.append("Sides, seats, teams, options and fielded armies stay.")
    sure = SetUpAction.SET_REROLL.id(campaign, notice.size or "", notice.revision)
    buttons = [Button("Reroll anyway", sure, ButtonStyle.danger), Button("Keep this war", Action.SET_UP.id(campaign))]
    return posts(lines, rows=[[*buttons, Button("Get the file", SetUpAction.SET_FILE.id(campaign))]], most=1)


@render.register
def scenario_file(notice: ScenarioFile) -> list[Post]:
    line = f"This is {bold(notice.campaign.name)}{', as it began' * notice.started}."
    line += " To make the same again, attach it to `/campaign create` as `file`."
    line += " It needs the house tables that the campaign was made with." * notice.has_house_tables
    return posts([line], files=[File("scenario.toml", notice.text.encode())])
