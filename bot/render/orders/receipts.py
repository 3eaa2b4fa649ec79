"""A side's own orders: receipts, and the private panel."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.render.core.actions import Action
from bot.render.core.markup import bold, escape, how_soon, mentions, tagged
from bot.render.core.parts import deadline_line, quote_lines, refused_lines, turn_name
from bot.render.core.post import Button, Post, posts, render
from bot.rules.reading.words import Word
from bot.rules.text import counted, listed
from bot.services.orders.notices import OrderLine, ProxyReceipt, Receipt, Standing


@render.register
def receipt(notice: Receipt) -> list[Post]:
    return _sheet(notice.standing, notice)


@render.register
def standing(notice: Standing) -> list[Post]:
    return _sheet(notice, None)


def _sheet(sheet: Standing, receipt: Receipt | None) -> list[Post]:
    lines = [sheet_title(sheet), *(feedback_lines(receipt) if receipt else ())]
    ids = (sheet.turn.campaign.id, sheet.turn.window_id)
    if sheet.turn.free_text:
        stance = list(stance_buttons(sheet, Action.SAY.id(*ids)))
        lines += message_lines(sheet, only_new=receipt is not None)
        rows = [[*stance, Button("My orders", Action.PANEL.id(ids[0]))]]
        return posts(lines, footer=["", *stance_lines(sheet, "say `ready`")], rows=rows, most=2)
    lines += held_lines(sheet)
    lines += [f"✅ {order_text(line)}" for line in sheet.lines if line.source == "new"]
    if saved := [order_text(line) for line in sheet.lines if line.source == "saved"]:
        lines += ["-# Saved orders", *saved]
    if unordered := [order_text(line) for line in sheet.lines if line.source == "default"]:
        lines += [f"-# {_defaults_note(sheet)}", *unordered]
    if not sheet.lines:
        lines.append("No orders from you yet.")
    lines += outlook_lines(sheet, receipt)
    buttons = [*stance_buttons(sheet, Action.SAY.id(*ids)), Button("Order by menu", Action.PANEL.id(ids[0]))]
    if receipt and receipt.question:
        buttons.insert(0, Button("Confirm", Action.SAY.id(*ids, receipt.question.answer), ButtonStyle.danger))
    return posts(lines, footer=["", *stance_lines(sheet, "say `ready`")], rows=[buttons], most=2)


def sheet_title(sheet: Standing) -> str:
    return f"**{escape(sheet.side)}, {turn_name(sheet.turn)}** · {escape(sheet.turn.campaign.name)}"


def message_lines(sheet: Standing, *, only_new: bool) -> Iterator[str]:
    """List orders that are free text. A receipt repeats only what it took, as the rest can run to pages."""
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


def held_lines(sheet: Standing) -> Iterator[str]:
    if sheet.held:
        yield "**Held.** Something else in your message could change these, so they do not count until you save them."
        yield from (f"⏸️ {order_text(line)}" for line in sheet.held)
        yield ""


def order_text(line: OrderLine) -> str:
    order = escape(line.order) if line.source == "default" else bold(line.order)
    return tagged(line.code, f"{escape(line.name)}: {order}" if line.name else order)


def _defaults_note(sheet: Standing) -> str:
    if sheet.joined_late:
        return "No order from you. Any order given before you joined stands, unseen. Otherwise, by default"
    return "No order yet, so by default"


def feedback_lines(receipt: Receipt) -> Iterator[str]:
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


def outlook_lines(sheet: Standing, receipt: Receipt | None) -> Iterator[str]:
    """Say what the orders lead to, except for what the receipt has just said."""
    return (f"💬 {escape(line)}" for line in sheet.goal.outlook if not receipt or line not in receipt.remarks)


def stance_lines(sheet: Standing, go_in: str) -> Iterator[str]:
    if sheet.stance == "in":
        waiting = [escape(side.name) for side in sheet.others if side.state == "waiting"]
        yield f"**You are in.** {f'Waiting for {listed(waiting)}.' if waiting else 'So is every other side.'}"
        if waiting or sheet.turn.paused:
            yield f"-# You can still change your orders. {deadline_line(sheet.turn)}"
        return
    if sheet.held:
        yield "**You are not in.** Press Save these if the held orders are what you meant. If not, send them again."
    elif sheet.in_at:
        yield (
            f"Your orders are complete, so you count as in automatically {how_soon(sheet.in_at)}, "
            f"or now if you {go_in}."
        )
    elif sheet.stance == "unready":
        yield f"**You are not in**, and will not be until you {go_in}."
    else:
        yield f"**You are not in yet.** When you are done, {go_in}."
    yield f"-# {deadline_line(sheet.turn)} Saved orders count then, ready or not."


def stance_buttons(sheet: Standing, action: str) -> Iterator[Button]:
    if sheet.held:
        yield Button("Save these", f"{action}:{Word.SAVE} {sheet.held_message_id}", ButtonStyle.primary)
        yield Button("Drop these", f"{action}:{Word.DROP} {sheet.held_message_id}")
    elif sheet.stance != "in":
        yield Button("Ready", f"{action}:ready", ButtonStyle.success)
    if sheet.stance in ("in", "counting down"):
        yield Button("Not ready", f"{action}:unready")


@render.register
def proxy_receipt(notice: ProxyReceipt) -> list[Post]:
    title = (
        f"{bold(notice.side)} now has just these orders:" if notice.saved else "I found no order, so nothing changed."
    )
    lines = [title, *(line for text in notice.saved for line in quote_lines(text)), *refused_lines(notice.refused)]
    return posts([*lines, *(f"💬 {escape(remark)}" for remark in notice.remarks)])
