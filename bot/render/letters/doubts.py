"""Asking whether a DM is a letter or orders."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.render.core.actions import Action
from bot.render.core.markup import bold, escape
from bot.render.core.parts import quote_lines
from bot.render.core.post import BUTTONS_A_ROW, Button, Menu, Option, Post, Row, batched, posts, render
from bot.render.letters.letters import LetterAction
from bot.rules.text import capitalised
from bot.services.letters.notices import LetterOrOrders, Possible


@render.register
def letter_or_orders(notice: LetterOrOrders) -> list[Post]:
    several = len({each.campaign for each in notice.readings} | {each.campaign for each in notice.offers}) > 1
    can_send = not all(each.problem for each in notice.readings)
    lines = [f"**Not sent or saved yet.**{' What did you mean?' * can_send}"]
    rows: list[Row] = []
    for each in notice.readings:
        lines += [f"### {escape(each.campaign.name)}", f"<#{each.campaign.channel_id}>"] * several
        lines += [f"❌ {escape(each.problem)}"] if each.problem else _reading(each)
        if not each.problem:
            rows.append(_choices(each, notice.message_id, f"{each.campaign.name[:30]}: " * several))
    as_orders = "Save it all as orders" if any(each.orders for each in notice.readings) else "Save as orders"
    buttons = [
        Button(
            f"{offer.campaign.name[:30]}: " * several + as_orders,
            Action.USE.id(offer.campaign.id, offer.turn, offer.step, notice.message_id),
        )
        for offer in notice.offers
    ]
    return posts(lines, rows=[*rows, *batched([*buttons, Button("Cancel", Action.CANCEL.id())], BUTTONS_A_ROW)])


def _reading(reading: Possible) -> Iterator[str]:
    for letter in reading.letters:
        yield f"✉️ A letter to {bold(letter.to)}?" if letter.to else "✉️ A letter? I cannot tell whom it is for."
        yield from quote_lines(letter.text)
    if reading.orders:
        yield from ("📜 And these **orders**?", *quote_lines(reading.orders))
    if reading.files_go_with:
        yield f"-# What you attached goes with {reading.files_go_with}."


def _choices(reading: Possible, message_id: int, where: str) -> Row:
    ids, [first, *more] = (reading.campaign.id, message_id, reading.seal), reading.letters
    if reading.choices:
        options = [Option(capitalised(name), value) for name, value in reading.choices]
        return Menu(f"{where}Send it as a letter to…", LetterAction.LETTER_PICK.id(*ids), options, several=True)
    label = "Send the letters" if more else "Send the letter" if reading.orders else f"Send to {first.to}"
    label += ", save the orders" * bool(reading.orders)
    buttons = [Button(where + label, LetterAction.LETTER_SEND.id(*ids, 0), ButtonStyle.primary)]
    if reading.orders and not more:
        whole = LetterAction.LETTER_SEND.id(*ids, 1)
        buttons.append(Button(f"{where}Send it all to {first.to}", whole, ButtonStyle.danger))
    return buttons
