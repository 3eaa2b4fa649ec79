"""An order that is free text, with dice in it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.rules import limits
from bot.rules.bounds import at_most
from bot.rules.dice.evaluate import evaluate
from bot.rules.dice.notation import stored
from bot.rules.dice.parse import parse
from bot.rules.dice.stream import Dice
from bot.rules.dice.tree import Expression, require_few
from bot.rules.dice.wording import outcome, working
from bot.rules.errors import Refusal
from bot.rules.kind import Order, Orders, Reading, Refused
from bot.rules.proof import words_digest

ERASED = "(erased at its author's request)"
MOST_MESSAGES = 100
MOST_CHARACTERS = 128_000
_MOST_IN_A_RECORD, _MOST_DICE_IN_A_RECORD = 10_000, 50_000
_SAYS = "says"
_DICE = re.compile(r"\[\[([^\[\]]*)\]\]")
_LOOSE_DICE = re.compile(r"(?:\broll |\[)[0-9]{0,4}d[0-9]", re.I)


def is_blank(text: str) -> bool:
    return all(each.isspace() or unicodedata.category(each) == "Cf" for each in text)


def is_message(order: Order) -> bool:
    return order.verb == _SAYS


def numbered(order: Order, place: int) -> Order:
    """Name a message for its place among its side's."""
    return replace(order, unit=f"{place:03}-{words_digest(order.words)}")


def check_size(orders: Orders) -> None:
    """Refuse more than a side could have sent. The limits start afresh for each player who joins in mid-turn."""
    at_most(len(orders), _MOST_IN_A_RECORD, "messages a side")
    thrown = 0
    for order in filter(is_message, orders.values()):
        at_most(len(order.targets), limits.DICE, "rolls a message")
        thrown += require_few([each for dice in order.targets for each in stored(dice)])
        at_most(thrown, _MOST_DICE_IN_A_RECORD, "dice a side")


def read_message(text: str, standing: Orders) -> Reading:
    """Read a message as one order, which its words' digest and its dice name, so that it replays once erased."""
    words, reading = text.strip(), Reading()
    if is_blank(words):
        return reading
    if (
        len(standing) >= MOST_MESSAGES
        or sum(len(order.words) for order in standing.values()) + len(words) > MOST_CHARACTERS
    ):
        limit = f"A side's orders can have {MOST_MESSAGES} messages and {MOST_CHARACTERS:,} characters a turn."
        return Reading(refused=[Refused(words, f"{limit} Say clear to start again.")])
    dice: list[str] = []
    rolled = [each for order in standing.values() for written in order.targets for each in stored(written)]
    for found in _DICE.finditer(words):
        try:
            expressions = parse(found[1])
            require_few(rolled := [*rolled, *expressions])
            # Written out in full, it must still be within the limits when the turn closes.
            stored(written_out := _written_out(expressions))
        except Refusal as refusal:
            # Half of a message could mean the opposite of the whole.
            return Reading(refused=[Refused(found[0], f"{refusal} Nothing of this message was saved.")])
        dice.append(written_out)
    order = numbered(Order("", _SAYS, tuple(dice), words), len(standing) + 1)
    reading.orders[order.unit] = order
    if dice:
        reading.remarks.append(f"Rolled when the turn closes: {', '.join(dice)}.")
    if _LOOSE_DICE.search(_DICE.sub("", words)):
        reading.remarks.append("I roll only dice in double brackets, like [[2d6]]. Any others stay as text.")
    return reading


def roll_dice(side: int, orders: Orders, dice: Dice) -> Iterator[tuple[str, str]]:
    """Roll a side's dice, and yield each roll as it is written into the order and as it is logged."""
    for unit in sorted(orders):
        for number, written in enumerate(orders[unit].targets, 1):
            purpose = f"{side}/{unit}/{number}"
            throws = [throw for result in evaluate(stored(written), dice.stream(purpose)) for throw in result.throws]
            shown = "; ".join(f"{working(throw)} = {outcome(throw)}" for throw in throws)
            yield f"{written} → {'; '.join(map(outcome, throws))}", f'{written}: {shown} [dice "{purpose}"]'


def with_rolls(orders: Orders, rolls: Sequence[str]) -> Iterator[str]:
    """Yield each message's words, with the results in place of its dice."""
    remaining = iter(rolls)
    for unit in sorted(orders):
        own = [f"🎲 {next(remaining)}" for _ in orders[unit].targets]
        # A label is the player's own word, so it comes from the order and never from the event.
        for index, written in enumerate(_DICE.findall(orders[unit].words)):
            own[index] += "".join(f", {label}" for label in _labels(written, orders[unit].targets[index]) if label)
        texts = _DICE.split(orders[unit].words)[::2] if orders[unit].words else [f"{ERASED} "]
        texts += [" "] * (len(own) + 1 - len(texts))
        yield "".join(text + (f"({own[index]})" if index < len(own) else "") for index, text in enumerate(texts))


def _written_out(expressions: Sequence[Expression]) -> str:
    return "; ".join(expression.text for expression in expressions)


def _labels(typed: str, rolled: str) -> list[str]:
    """Return the labels of typed dice. Words that did not go into the roll, when it was saved, are its label."""
    readings = []
    # An order may have stored a typed D66 as a die with 66 sides.
    for read, text in ((stored, typed), (parse, typed), (stored, typed.replace("D66", "d66", 1))):
        with suppress(Refusal):
            readings.append(read(text))
    fitting = [each for each in readings if _written_out(each) == rolled]
    return [each.label for each in next(iter(fitting + readings), ())]
