"""Which contests are settled. A result is an order on its attacker's sheet, sealed and replayed like any other."""

from collections.abc import Sequence

from bot.rules import states
from bot.rules.kind import Order
from bot.rules.optional import ROLL, Contest, clears_the_way
from bot.rules.reading.styles import SavedOrder
from bot.services.core.game import Game
from bot.services.orders.drafts import Draft
from bot.storage.models import Sheet


def open_contests(game: Game) -> tuple[Contest, ...]:
    """List the contests with all their parties. It says whom to ask, and is never shown."""
    return states.contests(game.campaign.kind, game.stored)


def settled(sheets: Sequence[Sheet]) -> dict[str, Order]:
    return {key: order for sheet in sheets for key, order in Draft.model_validate(sheet.draft or {}).orders().items()}


def set_result(sheets: Sequence[Sheet], contest: Contest, result: Order | None) -> None:
    sheet = next(sheet for sheet in sheets if sheet.side == contest.parties[0][0])
    entries = {key: each for key, each in Draft.model_validate(sheet.draft or {}).entries.items() if key != contest.key}
    entries |= {contest.key: SavedOrder(result, readers=())} if result else {}
    sheet.draft = Draft(entries=entries).model_dump(mode="json")


def put_settled_sides_in(game: Game, sheets: Sequence[Sheet]) -> None:
    """Put in each side that has nothing left to settle. What only the computer takes part in is left to the dice."""
    contests, by_people = open_contests(game), set(game.situation.playing) - set(game.campaign.computer_sides)
    done = set(settled(sheets))
    for contest in contests:
        if contest.key not in done and by_people.isdisjoint(side for party in contest.parties for side in party):
            set_result(sheets, contest, Order(contest.key, ROLL))
            done.add(contest.key)
    left = [] if clears_the_way(contests, done) else [contest for contest in contests if contest.key not in done]
    waiting = {side for contest in left for party in contest.parties for side in party}
    # Where the parties are secret, being in would show that a side is not one.
    if left and game.secrets.until_the_end:
        waiting = {sheet.side for sheet in sheets}
    for sheet in sheets:
        sheet.in_at = None if sheet.side in waiting else sheet.in_at or game.work.now
