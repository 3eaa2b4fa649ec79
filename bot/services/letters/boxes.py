"""Reading one's letters, refusing a side's, and a moderator's say over those that are held."""

from sqlalchemy import select

from bot.rules.errors import Refusal
from bot.services.core.actor import Actor
from bot.services.core.loading import find_game
from bot.services.core.transactions import Transactions
from bot.services.letters.notices import LetterBox, LetterShown, Refusing
from bot.services.letters.sending import deliver, fate_of, shown
from bot.services.letters.writers import game_meant, impartial
from bot.services.letters.writing import letter_in
from bot.storage.desk_models import Fate, Letter, LetterCopy, Role

_A_PAGE = 5


class LetterBoxes:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def read(self, actor: Actor, campaign_id: int | None = None, page: int = 0) -> LetterBox:
        """List a person's letters, newest first. Those that wait for their decision come before the rest."""
        async with self._transactions.reading() as work:
            game = await game_meant(work, actor, campaign_id)
            own = select(Letter, LetterCopy.role).join(LetterCopy)
            own = own.where(Letter.campaign_id == game.campaign.id, LetterCopy.user_id == actor.user_id)
            if actor.user_id not in await impartial(game):
                own = own.where(LetterCopy.role != Role.HOLDS)
            waits = (LetterCopy.role == Role.HOLDS) & (Letter.fate == Fate.HELD)
            ordered = own.order_by(waits.desc(), LetterCopy.id.desc())
            rows = (await work.session.execute(ordered.offset(page * _A_PAGE).limit(_A_PAGE + 1))).all()
            seat = await game.seat_of(actor.user_id)
            return LetterBox(
                campaign=game.ref,
                letters=tuple([await shown(game, letter, role) for letter, role in rows[:_A_PAGE]]),
                page=page,
                has_more=len(rows) > _A_PAGE,
                refuses=game.names_of(seat.refuses if seat else ()),
            )

    async def refuse(self, actor: Actor, side: str | int, campaign_id: int | None = None, *, refuses: bool) -> Refusing:
        async with self._transactions.writing() as work:
            game = await game_meant(work, actor, campaign_id)
            game.require_current(None)
            if (seat := await game.seat_of(actor.user_id)) is None:
                raise Refusal("You hold no side in this campaign.")
            side = game.side_named(side) if isinstance(side, str) else side
            seat.refuses = sorted({*seat.refuses, side} if refuses else set(seat.refuses) - {side})
            return Refusing(campaign=game.ref, side_id=side, side=game.names_of([side])[0], refuses=refuses)

    async def decide(self, actor: Actor, campaign_id: int, source_id: int, number: int, how: str) -> LetterShown:
        """Pass on, delay or lose a held letter. Nobody else is told, and each delay adds a turn."""
        async with self._transactions.writing() as work:
            game = await find_game(work, actor, campaign_id)
            game.require_live()
            if actor.user_id not in await impartial(game):
                raise Refusal("Only a moderator who does not play can do that.")
            if (letter := await letter_in(game, source_id, number)) is None:
                raise Refusal("That letter has been erased.")
            if letter.fate not in (Fate.HELD, Fate.DELAYED):
                raise Refusal(f"I changed nothing. {fate_of(letter)}")
            letter.decided_at = work.now
            if how == "pass":
                await deliver(game, letter)
            elif how == "delay":
                letter.fate, letter.due_turn = Fate.DELAYED, (letter.due_turn or game.window.turn) + 1
            else:
                letter.fate = Fate.LOST
            return await shown(game, letter, Role.HOLDS)
