"""Dice rolls and odds. In a live campaign's channel every roll is numbered, stored and seen."""

import re
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Self

from sqlalchemy import delete, func, select, update

from bot.rules import limits, proof
from bot.rules.dice.evaluate import Result, evaluate
from bot.rules.dice.odds import Odds, Question, answer
from bot.rules.dice.parse import parse
from bot.rules.dice.phrases import is_rule
from bot.rules.dice.stream import Roll
from bot.rules.dice.tree import Expression, require_few
from bot.rules.errors import Refusal
from bot.services.core.actor import Actor
from bot.services.core.notices import NOBODY, MaybePerson, Notice, Said
from bot.services.core.transactions import Duty, Transactions
from bot.storage.models import Campaign, Destination, Outgoing, Stage
from bot.storage.tool_models import CampaignRoll

_ROLL_LINE = re.compile(
    r"[\s`|>*•\u200b\ufeff-]*(?:(?P<command>[/!]r(?:oll)?)|roll)(?![^\W\d])[\s:]*(?:dice:)?(?P<dice>.*)", re.I | re.S
)
_DICE_FIRST = re.compile(r"[\s(`]*(?:\d+(?:\s*[x#]\s*|\s+))?\d*d(?:\d|%|f\b)", re.I)
_ANY_DICE = re.compile(r"(?<![^\W\d])d(?:\d|%|f\b)", re.I)
_TWO_WORDS = re.compile(r"(?![dD] \d)[^\W\d]+\W+[^\W\d]")
_REPLY_FIRST = timedelta(seconds=30)


class Rolled(Notice, tag="Rolled"):
    results: list[Result]
    number: int | None = None
    user_id: MaybePerson = None
    private: bool = False

    def without(self, user_id: int, words: Collection[str]) -> Self:
        if self.user_id != user_id:
            return self
        unlabelled = [replace(result, label="", notes=()) for result in self.results]
        return self.model_copy(update={"results": unlabelled, "user_id": NOBODY})


class OddsFound(Notice, tag="OddsFound"):
    odds: Odds


@dataclass(frozen=True)
class _Spare:
    """A public roll's copy in the outbox. Its channel is leased meanwhile, so that no process posts it early."""

    id: int
    address: str
    leased_until: datetime


class Rolls:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    @asynccontextmanager
    async def rolling(self, actor: Actor, dice: Sequence[Expression], *, private: bool) -> AsyncIterator[Rolled]:
        """Roll the dice, and yield the result for the block to show.

        If showing a public campaign roll fails, the outbox posts it.
        """
        rolled, spare = await self._roll(actor, dice, private)
        shown = False
        try:
            yield rolled
            shown = True
        finally:
            if spare:
                await self._release(spare, shown=shown)

    async def _release(self, spare: _Spare, *, shown: bool) -> None:
        ours = (Destination.address == spare.address) & (Destination.due_at == spare.leased_until)
        async with self._transactions.writing() as work:
            if shown:
                await work.session.execute(delete(Outgoing).where(Outgoing.id == spare.id))
            await work.session.execute(update(Destination).where(ours).values(due_at=work.now))
            work.wakes.add(Duty.DELIVERY)

    async def odds(self, actor: Actor, question: Question) -> OddsFound:
        return OddsFound(odds=await self._transactions.shares.run(actor.user_id, answer, question))

    async def _roll(self, actor: Actor, dice: Sequence[Expression], private: bool) -> tuple[Rolled, _Spare | None]:
        results = evaluate(dice, self._transactions.throwaway_dice().stream("roll"))
        live = select(Campaign).where(Campaign.channel_id == actor.channel_id, Campaign.stage != Stage.ENDED)
        # Most rolls are outside any campaign, and need not wait for the writer.
        async with self._transactions.reading() as work:
            if await work.session.scalar(live) is None:
                return Rolled(results=results), None
        async with self._transactions.writing() as work:
            campaign = await work.session.scalar(live.with_for_update(key_share=True))
            if campaign is None:
                return Rolled(results=results), None
            here = CampaignRoll.campaign_id == campaign.id
            made = select(CampaignRoll.result).where(here, CampaignRoll.request_id == actor.request_id)
            if stored := await work.session.scalar(made):
                return Rolled.model_validate(stored), None
            number = (await work.session.scalar(select(func.max(CampaignRoll.number)).where(here)) or 0) + 1
            rolled = Rolled(results=results, number=number, user_id=actor.user_id, private=private)
            result = rolled.model_dump(mode="json", exclude_defaults=True)
            digest, at = proof.roll_digest([] if private else result["results"]), work.now.isoformat()
            campaign.rolls_chain = proof.rolls_chain(campaign.rolls_chain, number, at, private, digest)
            work.session.add(
                CampaignRoll(
                    campaign_id=campaign.id,
                    number=number,
                    user_id=actor.user_id,
                    request_id=actor.request_id,
                    private=private,
                    result=result,
                    digest=digest,
                    rolled_at=work.now,
                )
            )
            if private:
                await work.announce(campaign, Said(text=f"made roll {number} in private.", about=actor.user_id))
                return rolled, None
            spare = await work.announce(campaign, rolled)
            # The reply gets the first try. At worst the channel sees the same numbered roll twice.
            until = work.now + _REPLY_FIRST
            lease = self._transactions.database.insert(Destination).values(address=spare.address, due_at=until)
            await work.session.flush()
            await work.session.execute(lease.on_conflict_do_nothing())
            return rolled, _Spare(spare.id, spare.address, until)


def dm_rolls(text: str, roll: Roll) -> tuple[list[Notice], str]:
    """Return an answer to each line of a DM that starts with `roll`, `/r` or `!r`, and the text of the other lines."""
    asked, rest = _sorted_lines(text)
    if len(asked) > limits.ROLL_LINES:
        return [Said(text=f"One message can have at most {limits.ROLL_LINES} lines of rolls.", refusal=True)], rest
    readings = [_reading(dice) for dice in asked]
    try:
        require_few([each for reading in readings if not isinstance(reading, Said) for each in reading])
        return [each if isinstance(each, Said) else Rolled(results=evaluate(each, roll)) for each in readings], rest
    except Refusal as refusal:
        return [Said(text=f"{refusal} That holds for the whole message, so I rolled nothing.", refusal=True)], rest


def only_rolls(text: str) -> bool:
    """Say whether every line asks for dice. Where orders are free text, any other message is an order, whole."""
    asked = [_ROLL_LINE.match(line) for line in text.splitlines() if line.strip()]
    return all(
        found
        and (_ANY_DICE.search if found["command"] else _DICE_FIRST.match)(found["dice"])
        and "[[" not in found["dice"]
        for found in asked
    )


def _sorted_lines(text: str) -> tuple[list[str], str]:
    """Return the dice of each line that asks for a roll, and the other lines.

    "Roll the catapults forward" asks for none. A rule on the next line, such as "drop the lowest", joins its roll.
    """
    asked, rest, after_roll = [], [], False
    for line in text.splitlines(keepends=True):
        found = _ROLL_LINE.match(line)
        if found and (found["command"] or _ANY_DICE.search(found["dice"]) or not _TWO_WORDS.match(found["dice"])):
            asked.append(found["dice"].strip())
            after_roll = True
        elif after_roll and len(asked[-1] + line) <= limits.DICE_TEXT and "#" not in asked[-1] and is_rule(line):
            asked[-1] += f" {line.strip()}"
        else:
            rest.append(line)
            after_roll = False
    return asked, "".join(rest)


def _reading(dice: str) -> tuple[Expression, ...] | Said:
    try:
        return parse(dice)
    except Refusal as refusal:
        return Said(text=str(refusal), refusal=True)
