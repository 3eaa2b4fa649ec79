"""The private panel, in which a side gives orders from menus."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.render.core.actions import Action
from bot.render.core.markup import bold, escape, tagged
from bot.render.core.parts import goal_lines, view_lines
from bot.render.core.post import OPTIONS_A_MENU, ROWS, Button, Menu, Option, Post, Row, batched, posts
from bot.render.orders.receipts import (
    feedback_lines,
    held_lines,
    message_lines,
    order_text,
    outlook_lines,
    sheet_title,
    stance_buttons,
    stance_lines,
)
from bot.services.orders.notices import AttackOdds, Choices, OrderLine, Receipt, Standing
from bot.services.orders.panel import REST

UNITS_A_PAGE = 10
"""As many codes as fit in a menu's id."""


_CHOICES_A_PAGE = OPTIONS_A_MENU * (ROWS - 1)


_VALUE_LIMIT = 100
_MOST_ELSEWHERE = 4


def panel(notice: Receipt | Standing, page: int = 0) -> Post:
    receipt, sheet = (notice, notice.standing) if isinstance(notice, Receipt) else (None, notice)
    pages = batched([line for line in sheet.lines if line.code], UNITS_A_PAGE) or [[]]
    page = min(page, len(pages) - 1)
    lines = [sheet_title(sheet), *(feedback_lines(receipt) if receipt else ()), *held_lines(sheet)]
    lines += _saved_elsewhere(sheet, pages[page])
    if sheet.turn.free_text:
        lines += message_lines(sheet, only_new=False)
    else:
        shown = (*pages[page], *(line for line in sheet.lines if not line.code))
        lines += [f"{'▫️' if line.source == 'default' else '✅'} {order_text(line)}" for line in shown]
    if any(line.source == "default" for line in pages[page]):
        hidden = ", unless one from before you joined stands, unseen" if sheet.joined_late else ""
        lines.append(f"-# ▫️ is the default until you give an order{hidden}.")
    lines += outlook_lines(sheet, receipt)
    # The goal comes last, so that it is what gives way if the panel is too long.
    lines += [f"-# {line}" for line in goal_lines(sheet.goal)]

    ids = (sheet.turn.campaign.id, sheet.turn.window_id)
    units = [Option(f"{line.code} {line.name}", line.code, line.detail) for line in pages[page]]
    unordered = sum(line.is_unordered_unit for line in sheet.lines)
    if unordered > 1:
        units.append(Option(f"All {unordered} without an order", REST))
    # A budget has only items: they fight nobody, and no one order suits two of them.
    has_units = any(line.code and not line.optional for line in sheet.lines)
    buttons = [*stance_buttons(sheet, Action.TAP.id(*ids, page)), Button("Type orders", Action.TYPE.id(*ids, page))]
    if sheet.can_repeat and all(line.source == "default" for line in sheet.lines):
        buttons.append(Button("Same as last turn", Action.TAP.id(*ids, page, "same")))
    if has_units and any(line.code and line.source != "default" for line in sheet.lines):
        buttons.append(Button("Odds", Action.ODDS.id(*ids, page)))
    if receipt and receipt.question:
        buttons.append(Button("Confirm", Action.TAP.id(*ids, page, receipt.question.answer), ButtonStyle.danger))
    turners = [
        Button(label, Action.PAGE.id(*ids, target), disabled=not 0 <= target < len(pages))
        for label, target in (("Previous page", page - 1), ("Next page", page + 1))
        if len(pages) > 1
    ]
    prompt = "Choose whom to order…" if has_units else "Choose what to change…"
    prompt += f" ({page + 1} of {len(pages)})" if turners else ""
    menu = Menu(prompt, Action.PICK.id(*ids, page), units, several=has_units)
    rows: list[Row] = [menu if units else [], *batched(buttons, 5), turners]
    return posts(lines, footer=["", *stance_lines(sheet, "press Ready")], rows=rows, most=1)[0]


def _saved_elsewhere(sheet: Standing, page: Sequence[OrderLine]) -> Iterator[str]:
    """Give a receipt for the orders just taken whose units are not on this page."""
    if new := [line for line in sheet.lines if line.source == "new" and line.code and line not in page]:
        yield "-# Saved, on other pages"
        yield from (f"✅ {order_text(line)}" for line in new[:_MOST_ELSEWHERE])
        if more := new[_MOST_ELSEWHERE:]:
            yield f"✅ and {len(more)} more"
        yield "-# This page"


def choices(notice: Choices, picked: Sequence[str], page: int, choice_page: int, *, for_odds: bool) -> Post:
    ids, codes = (notice.turn.campaign.id, notice.turn.window_id, page), ".".join(picked)
    if for_odds:
        lines = ["**Which attack shall I weigh?** Nothing is ordered yet."]
    elif all(unit.optional for unit in notice.units):
        lines = ["**Change this to what?**"]
    else:
        lines = [f"**What are {'its' if len(notice.units) == 1 else 'their'} orders?**"]
    if len(notice.units) <= UNITS_A_PAGE:
        lines += [tagged(unit.code, f"{bold(unit.name)} · {escape(unit.detail)}") for unit in notice.units]
    else:
        lines.append(f"All {len(notice.units)} that you chose.")
    lines += [f"-# {escape(reason)}" for reason in notice.not_offered]
    options = [
        Option(each.label, each.text, each.hint)
        for each in notice.choices
        if len(each.text) <= _VALUE_LIMIT and (each.has_odds or not for_odds)
    ]
    pages = batched(options, _CHOICES_A_PAGE)
    choice_page = min(choice_page, len(pages) - 1)
    menus = batched(pages[choice_page], OPTIONS_A_MENU)
    rows: list[Row] = [
        Menu(
            "Choose one…" if len(options) <= OPTIONS_A_MENU else _contents(menu),
            (Action.WEIGH if for_odds else Action.GIVE).id(*ids, codes, number),
            menu,
        )
        for number, menu in enumerate(menus)
    ]
    buttons = [Button("Back", Action.PAGE.id(*ids))]
    if len(pages) > 1:
        buttons.append(
            Button("More orders", Action.CHOICES.id(*ids, codes, (choice_page + 1) % len(pages), int(for_odds)))
        )
    if not for_odds and any(each.has_odds for each in notice.choices):
        buttons.append(Button("Odds first", Action.CHOICES.id(*ids, codes, 0, 1)))
    return posts(lines, rows=[*rows, buttons], most=1)[0]


def _contents(menu: Sequence[Option]) -> str:
    """Say what one of several menus holds, in the few words that a phone shows."""
    verbs = dict.fromkeys(option.label.split()[0] for option in menu)
    return f"{', '.join(verbs).capitalize()}…" if len(verbs) > 1 else f"{menu[0].label} … {menu[-1].label}"


def odds(notice: AttackOdds, page: int, codes: str, order: str) -> Post:
    """Show the odds. `order` is the one being weighed for the units in `codes`, if any."""
    ids = (notice.turn.campaign.id, notice.turn.window_id, page)
    lines = list(view_lines(notice.view)) or ["None of your orders attacks anything."]
    footer = ["-# From what your side knows, and throwaway dice. Nobody is told that you asked."]
    buttons = [Button("Back", Action.PAGE.id(*ids))]
    if order:
        buttons.insert(0, Button("Give this order", Action.ORDER.id(*ids, codes, order), ButtonStyle.primary))
    return posts(lines, footer=footer, rows=[buttons], most=1)[0]
