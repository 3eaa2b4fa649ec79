"""Answering `status` and `help`, and listing the campaigns that a player could mean."""

from sqlalchemy import select

from bot.rules.reading.words import Word
from bot.rules.states import goal
from bot.services.core.game import Game
from bot.services.core.notices import Notice, Said
from bot.services.core.transactions import Work
from bot.services.orders.notices import Help, Offer
from bot.services.orders.receipts import standing
from bot.storage.models import Campaign, Phase, Seat, Seating, Stage

NOT_PLAYING = "You are not playing in a running campaign. Take a side with /campaign join in a campaign's channel."


def help_for(games: list[tuple[Game, Seat]]) -> Help:
    """Give help, with the goal and examples of the first of the campaigns."""
    if not games:
        return Help()
    game, seat = games[0]
    viewer = game.seen_by(seat.side)
    return Help(guide=game.kind.guide(viewer.known, seat.side), goal=viewer.recall(goal))


def offer(game: Game, seat: Seat) -> Offer:
    """Name the next window in which the seat can give orders, as far as is known."""
    window = game.window
    early = window.phase is Phase.OPEN and seat.side in game.situation.coming
    if game.awaits(seat):
        turn, step = window.turn, window.step
    elif early:
        turn, step = window.turn, window.step + 1
    else:
        turn, step = window.turn + 1, 0
    mid_turn = turn > window.turn and window.phase is Phase.OPEN
    return Offer(campaign=game.ref, side=game.sides[seat.side], turn=turn, step=step, early=early, mid_turn=mid_turn)


async def offers(games: list[tuple[Game, Seat]]) -> tuple[Offer, ...]:
    """List a player's campaigns to choose from, each with whoever else would see orders sent to it."""
    found = []
    for game, seat in games:
        mates = tuple(other.user_id for other in await game.seats() if other.side == seat.side and other is not seat)
        found.append(offer(game, seat).model_copy(update={"teammates": mates}))
    return tuple(found)


async def answer_questions(work: Work, user_id: int, games: list[tuple[Game, Seat]], asked: set[Word]) -> list[Notice]:
    answers: list[Notice] = [help_for(games)] if Word.HELP in asked else []
    if asked == {Word.HELP}:
        return answers
    for game, seat in games:
        if game.awaits(seat):
            answers.append(await standing(game, seat))
        elif offer(game, seat).early or (game.takes_orders and not game.window.step):
            answers.append(Said(text=f"Your side has nothing to order in {game.campaign.name} until I brief you."))
        else:
            answers.append(Said(text=f"Your orders for turn {game.window.turn} of {game.campaign.name} are locked."))
    return answers if games else [*answers, Said(text=await _why_not_playing(work, user_id), refusal=True)]


async def _why_not_playing(work: Work, user_id: int) -> str:
    """Explain from the campaign that the person most likely means, which is their latest that has not ended."""
    theirs = select(Campaign, Seat.seating).join(Seat).where(Seat.user_id == user_id)
    held = Seat.seating.in_((Seating.SEATED, Seating.NEXT_TURN))
    lost = (Seat.seating == Seating.LEFT) & Seat.left_in_turn.is_not(None) & (Campaign.stage == Stage.RUNNING)
    latest = theirs.where(held | lost).order_by(Campaign.stage == Stage.ENDED, Seat.id.desc())
    found = (await work.session.execute(latest)).all()
    if not found:
        return NOT_PLAYING
    campaign, seating = found[0]
    left = next((each for each, how in found if how is Seating.LEFT), None)
    if left and campaign.stage is Stage.LOBBY:
        return f"You no longer play in {left.name}, and {campaign.name} has not started, so I saved nothing."
    if seating is Seating.LEFT:
        return f"You no longer play in {campaign.name}, so I saved nothing. Take a side there with /campaign join."
    if seating is Seating.NEXT_TURN and campaign.stage is Stage.RUNNING:
        return f"You play in {campaign.name} from the next turn, so I saved nothing. I will brief you here then."
    if campaign.stage is Stage.LOBBY:
        return f"{campaign.name} has not started, so I saved nothing. I will brief you here when it does."
    return f"The war in {campaign.name} is over for your side, so I saved nothing."
