"""Checking a campaign's numbered rolls. They use no seed, so what can be shown is that none was changed or hidden."""

from collections.abc import Collection, Iterable
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import SchemaValidator

from bot.rules import proof
from bot.rules.dice.evaluate import Result
from bot.rules.files import stop_at_first_fault
from bot.rules.record.file import NumberedRoll
from bot.rules.record.seals import expect
from bot.rules.record.steps import Steps
from bot.rules.record.verdict import Gap, Verdict

_RESULTS = TypeAdapter(list[Result])
_FIRST_FAULT = SchemaValidator(stop_at_first_fault(_RESULTS.core_schema))


def check_rolls(rolls: Iterable[NumberedRoll], seals: Collection[str], verdict: Verdict) -> Steps[None]:
    """Check the rolls' numbers and dice, and that they lead to each hash in `seals`, which the reports have sealed."""
    unmet, chain, hashed, left_out = set(seals), "", 0, 0
    for number, roll in enumerate(rolls, 1):
        expect(roll.number == number, f"Roll {number} is missing.")
        if roll.results is None:
            left_out += not roll.private
        else:
            expect(not roll.private and _is_as_rolled(roll.results), f"Roll {number} is not one that the bot makes.")
            expect(roll.digest in (None, proof.roll_digest(roll.results)), f"Roll {number} does not match its hash.")
        if roll.digest:
            chain = proof.rolls_chain(chain, number, roll.at, roll.private, roll.digest)
        else:
            expect(not chain, f"Roll {number} has lost its hash.")
        verdict.rolls = number
        hashed += bool(roll.digest)
        if chain in unmet:
            unmet.remove(chain)
            verdict.sealed_rolls = hashed
        yield
    expect(not unmet, "They are not the rolls that a report sealed.")
    verdict.rolls_chain = chain
    if left_out:
        verdict.gaps.append(Gap(f"{left_out:,} of the numbered rolls", "the record had no room for their dice"))


def _is_as_rolled(results: list[dict[str, Any]]) -> bool:
    """Say whether results are written as the bot writes them. An erasure writes them again, and must keep the hash."""
    return bool(
        _RESULTS.dump_python(_FIRST_FAULT.validate_python(results), exclude_defaults=True, mode="json") == results
    )
