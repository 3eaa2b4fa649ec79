"""Notation that has two meanings, to people or to other dice bots. Each question says what to type for either."""

import re

from bot.rules.dice.tree import Expression
from bot.rules.errors import Refusal
from bot.rules.text import quoted

_SIGNED_DIE = re.compile(r"([-+])d(20|100|%)(?![0-9])", re.I)
_TIMES_FIRST = re.compile(r"([2-9]|1[1-9])\s*(?:x|times)\s*(?=[0-9]*d)", re.I)
_TIMES_LAST = re.compile(r"\sx([2-9])$", re.I)
_LOOSE_MARK = re.compile(r"\s([!k])$", re.I)


def either(first: str, one: str, second: str, other: str) -> Refusal:
    return Refusal(f"Do you want to {first} ({one}) or {second} ({other})?")


def check_start(text: str) -> None:
    """Ask about a start that is a repeat or an advantage to some, and arithmetic to others."""
    if found := _SIGNED_DIE.match(text):
        die, rest = f"d{found[2]}", text[found.end() :]
        if found[1] == "-":
            raise either("roll with disadvantage", f"2{die}kl1{rest}", "subtract the die", f"-1{die}{rest}")
        raise either("roll with advantage", f"2{die}kh1{rest}", "roll one die", f"1{die}{rest}")
    if found := _TIMES_FIRST.match(text):
        times, rest = found[1], text[found.end() :]
        raise either(f"roll {times} times", f"{times}#{rest}", "multiply", f"{times}*{rest}")


def check_end(dice: str, words: str) -> None:
    """Ask about the last piece of notation, where it may belong to the words after it or be a repeat."""
    if found := _TIMES_LAST.search(dice):
        times, rest = found[1], dice[: found.start()]
        raise either(f"roll {times} times", f"{times}#{rest}", "multiply", f"{rest}*{times}")
    if words and (found := _LOOSE_MARK.search(dice)):
        mark, rest = found[1], dice[: found.start()]
        if mark == "!":
            raise either("explode the dice", f"{rest}! {words}", "only label them", f"{rest} # {words}")
        raise either("keep the highest", f"{rest}kh1 {words}", "only label the dice", f"{rest} # {mark} {words}")


def check_test(roll: Expression) -> None:
    """Ask about a test of the total that may be meant to count dice, or whose result is certain."""
    target = roll.target
    if target is None or roll.form == "total" or not roll.doubtful(roll.form):
        return
    certain, total = roll.certain, roll.text
    if certain and roll.form == "difficulty" and not roll.countable:
        return
    if pool := roll.countable:
        hits = roll._replace(target=None).text.replace(pool.text, pool._replace(hit=target).text, 1)
        if roll.form == "sign" and certain:
            short = total.replace(" total", "")
            question = either("count the dice", hits, "test the total", short)
            raise Refusal(f"{question} That total {certain}, so to test it all the same, write {total}.")
        cause = f"That total {certain}. " if certain else ""
        raise Refusal(cause + str(either("count hits", hits, "test the total", total)))
    raise Refusal(
        f"{quoted(total.replace(' total', ''))} {certain}. Did you mean to count hits? For that, write t and a face of "
        f"the die, as in 10d6t4. To test the total all the same, write {total}."
    )
