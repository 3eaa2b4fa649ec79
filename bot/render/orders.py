"""A side's own orders: receipts, and the private panel."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.render.actions import Action
from bot.render.markup import bold, escape, how_soon, mentions, tagged
from bot.render.parts import campaign_choice, deadline_line, quote_lines, refused_lines, turn_name, view_lines
from bot.render.post import (
    OPTIONS_A_MENU,
    ROWS,
    Button,
    Menu,
    Option,
    Post,
    Row,
    batched,
    posts,
    render,
)
from bot.rules.text import counted, listed
from bot.services.notices import Choices, Held, Odds, Offer, OrderLine, Receipt, Standing, WhichCampaign
from bot.services.orders import REST

UNITS_A_PAGE = 10
"""As many codes as fit in a menu's id."""
_CHOICES_A_PAGE = OPTIONS_A_MENU * (ROWS - 1)
_VALUE_LIMIT = 100


@render.register
def receipt(notice: Receipt) -> list[Post]:
    return _sheet(notice.standing, notice)


@render.register
def standing(notice: Standing) -> list[Post]:
    return _sheet(notice, None)


def _sheet(sheet: Standing, receipt: Receipt | None) -> list[Post]:
    lines = [_title(sheet), *(_feedback(receipt) if receipt else ())]
    ids = (sheet.turn.campaign.id, sheet.turn.window_id)
    if sheet.turn.free_text:
        stance = list(_stance_buttons(sheet, Action.SAY.id(*ids)))
        lines += _messages(sheet, only_new=receipt is not None)
        rows = [[*stance, Button("My orders", Action.PANEL.id(ids[0]))]]
        return posts(lines, footer=["", *_stance(sheet, "say `ready`")], rows=rows, most=2)
    lines += [f"✅ {_order(line)}" for line in sheet.lines if line.source == "new"]
    if saved := [_order(line) for line in sheet.lines if line.source == "saved"]:
        lines += ["-# Saved orders", *saved]
    if unordered := [_order(line) for line in sheet.lines if line.source == "default"]:
        lines += [f"-# {_defaults_note(sheet)}", *unordered]
    if not sheet.lines:
        lines.append("No orders from you yet.")
    buttons = [*_stance_buttons(sheet, Action.SAY.id(*ids)), Button("Order by menu", Action.PANEL.id(ids[0]))]
    if receipt and receipt.question:
        buttons.insert(0, Button("Confirm", Action.SAY.id(*ids, receipt.question.answer), ButtonStyle.danger))
    return posts(lines, footer=["", *_stance(sheet, "say `ready`")], rows=[buttons], most=2)


def panel(notice: Receipt | Standing, page: int = 0) -> Post:
    receipt, sheet = (notice, notice.standing) if isinstance(notice, Receipt) else (None, notice)
    pages = batched([line for line in sheet.lines if line.code], UNITS_A_PAGE) or [[]]
    page = min(page, len(pages) - 1)
    lines = [_title(sheet), *(_feedback(receipt) if receipt else ())]
    if sheet.turn.free_text:
        lines += _messages(sheet, only_new=False)
    else:
        shown = (*pages[page], *(line for line in sheet.lines if not line.code))
        lines += [f"{'▫️' if line.source == 'default' else '✅'} {_order(line)}" for line in shown]
    if any(line.source == "default" for line in pages[page]):
        hidden = ", unless one from before you joined stands, unseen" if sheet.joined_late else ""
        lines.append(f"-# ▫️ is the default until you give an order{hidden}.")

    ids = (sheet.turn.campaign.id, sheet.turn.window_id)
    units = [Option(f"{line.code} {line.name}", line.code, line.detail) for line in pages[page]]
    unordered = sum(line.is_unordered_unit for line in sheet.lines)
    if unordered > 1:
        units.append(Option(f"All {unordered} without an order", REST))
    # A budget has only items: they fight nobody, and no one order suits two of them.
    has_units = any(line.code and not line.optional for line in sheet.lines)
    buttons = [*_stance_buttons(sheet, Action.TAP.id(*ids, page)), Button("Type orders", Action.TYPE.id(*ids, page))]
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
    rows: list[Row] = [menu if units else [], buttons, turners]
    return posts(lines, footer=["", *_stance(sheet, "press Ready")], rows=rows, most=1)[0]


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
    """What one of several menus holds, in the few words that a phone shows."""
    verbs = dict.fromkeys(option.label.split()[0] for option in menu)
    return f"{', '.join(verbs).capitalize()}…" if len(verbs) > 1 else f"{menu[0].label} … {menu[-1].label}"


def odds(notice: Odds, page: int, codes: str, order: str) -> Post:
    """`order` is the one being weighed for the units in `codes`, if any."""
    ids = (notice.turn.campaign.id, notice.turn.window_id, page)
    lines = list(view_lines(notice.view)) or ["None of your orders attacks anything."]
    footer = ["-# From what your side knows, and throwaway dice. Nobody is told that you asked."]
    buttons = [Button("Back", Action.PAGE.id(*ids))]
    if order:
        buttons.insert(0, Button("Give this order", Action.ORDER.id(*ids, codes, order), ButtonStyle.primary))
    return posts(lines, footer=footer, rows=[buttons], most=1)[0]


def _title(sheet: Standing) -> str:
    return f"**{escape(sheet.side)}, {turn_name(sheet.turn)}** · {escape(sheet.turn.campaign.name)}"


def _messages(sheet: Standing, *, only_new: bool) -> Iterator[str]:
    """Orders that are free text. A receipt repeats only what it took, as the rest can run to pages."""
    for number, line in enumerate(sheet.lines, 1):
        if line.source == "new" or not only_new:
            yield from (f"✅ Message {number}", *quote_lines(line.order))
    if not sheet.lines:
        yield "No orders from you yet."
    elif only_new:
        yield ""
        yield f"-# {counted(len(sheet.lines), 'message')} saved. Send more, or say `clear` to start again."
    if sheet.joined_late:
        yield "-# Anything sent before you joined stands too, unseen, unless you say `clear`."


def _order(line: OrderLine) -> str:
    order = escape(line.order) if line.source == "default" else bold(line.order)
    return tagged(line.code, f"{escape(line.name)}: {order}" if line.name else order)


def _defaults_note(sheet: Standing) -> str:
    if sheet.joined_late:
        return "No order from you. Any order given before you joined stands, unseen. Otherwise, by default"
    return "No order yet, so by default"


def _feedback(receipt: Receipt) -> Iterator[str]:
    if receipt.teammate and receipt.only_stance:
        stance = "ready" if receipt.standing.stance == "in" else "not ready"
        yield f"{mentions([receipt.teammate])} says that your side is {stance}."
    elif receipt.teammate:
        yield f"{mentions([receipt.teammate])} changed your side's orders."
    if receipt.cleared:
        yield "Your earlier orders are cleared."
    if receipt.question:
        yield f"❓ {bold(receipt.question.text)} It does not count until you confirm."
    yield from refused_lines(receipt.refused)
    yield from (f"💬 {escape(remark)}" for remark in receipt.remarks)


def _stance(sheet: Standing, go_in: str) -> Iterator[str]:
    if sheet.stance == "in":
        waiting = [escape(side.name) for side in sheet.others if side.state == "waiting"]
        yield f"**You are in.** {f'Waiting for {listed(waiting)}.' if waiting else 'So is every other side.'}"
        if waiting or sheet.turn.paused:
            yield f"-# You can still change your orders. {deadline_line(sheet.turn)}"
        return
    if sheet.in_at:
        yield (
            f"Your orders are complete, so you count as in automatically {how_soon(sheet.in_at)}, "
            f"or now if you {go_in}."
        )
    elif sheet.stance == "unready":
        yield f"**You are not in**, and will not be until you {go_in}."
    else:
        yield f"**You are not in yet.** When you are done, {go_in}."
    yield f"-# {deadline_line(sheet.turn)} Saved orders count then, ready or not."


def _stance_buttons(sheet: Standing, action: str) -> Iterator[Button]:
    if sheet.stance != "in":
        yield Button("Ready", f"{action}:ready", ButtonStyle.success)
    if sheet.stance in ("in", "counting down"):
        yield Button("Not ready", f"{action}:unready")


@render.register
def held(notice: Held) -> list[Post]:
    def use(offer: Offer, label: str) -> Button:
        ids = (offer.campaign.id, offer.turn, offer.step, notice.message_id)
        return Button(label, Action.USE.id(*ids), ButtonStyle.primary)

    if len(notice.offers) > 1:
        buttons = [use(offer, f"{offer.campaign.name}: {offer.side}, turn {offer.turn}") for offer in notice.offers]
        return _choice("**Not saved yet.** You play in several campaigns. Which is that for?", notice.offers, buttons)
    [offer] = notice.offers
    return posts([f"**Not saved yet.** {_why_held(offer)}"], rows=[[use(offer, f"Use for turn {offer.turn}?")]])


def _why_held(offer: Offer) -> str:
    if offer.early:
        return "Your side has nothing to order until I brief you. I have kept it."
    if offer.step:
        return f"Turn {offer.turn}'s first orders had closed when that reached me. I have kept it."
    if offer.turn == 1:
        return "You sent that before the campaign started. I have kept it."
    return (
        f"Turn {offer.turn - 1} had closed when that reached me, and you had no briefing for "
        f"turn {offer.turn}. I have kept it, in case you want it for turn {offer.turn}."
    )


@render.register
def which_campaign(notice: WhichCampaign) -> list[Post]:
    buttons = [
        Button(f"{offer.campaign.name}: {offer.side}", Action.PANEL.id(offer.campaign.id), ButtonStyle.primary)
        for offer in notice.offers
    ]
    return _choice("You play in several campaigns. Which one?", notice.offers, buttons)


def _choice(question: str, offers: Sequence[Offer], buttons: Sequence[Button]) -> list[Post]:
    shared = [f", shared with {mentions(offer.teammates)}" * bool(offer.teammates) for offer in offers]
    lines, rows = campaign_choice(list(zip((offer.campaign for offer in offers), shared, buttons, strict=True)))
    return posts([question, *lines], footer=["-# To give one up, say `leave`."], rows=rows)
