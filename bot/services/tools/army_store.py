"""Finding and storing saved armies. Each belongs to one owner in one server."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from bot.rules.errors import Refusal
from bot.rules.forces.army import Army
from bot.rules.forces.sheet import Allowance
from bot.rules.text import choose, fold, quoted
from bot.services.core.actor import Actor
from bot.services.core.notices import Fields
from bot.services.core.transactions import Work
from bot.storage.tool_models import SavedArmy

MOST_ARMIES = 25


@dataclass(frozen=True)
class Pressed:
    """The army that a button names. A button that depends on what was shown also carries the revision."""

    id: int
    revision: int | None = None


Which = str | Pressed


class Grant(Fields):
    allowance: Allowance
    by: int
    by_manager: bool
    officers: tuple[tuple[str, ...], ...] = ()
    """The officers that it may keep when it is fielded. With any others, all are rolled afresh."""


class Kept(Fields):
    """An army and any grant for it, as a `SavedArmy` row holds them.

    The grant is outside the army, so that no file can carry one.
    """

    army: Army
    grant: Grant | None = None

    @property
    def allowance(self) -> Allowance:
        return self.grant.allowance if self.grant else Allowance()


def kept_in(row: SavedArmy) -> Kept:
    return Kept.model_validate(row.army)


def name_of(row: SavedArmy) -> str:
    return str(row.army["army"]["name"])


async def lock_armies(work: Work, owner_id: int) -> None:
    """Lock an owner's armies. Row locks would not stop two new armies from taking one name, or the last free place."""
    await work.lock(f"armies:{owner_id}")


async def armies_of(work: Work, actor: Actor, owner_id: int | None = None) -> Sequence[SavedArmy]:
    if actor.guild_id is None:
        raise Refusal("Armies are saved in a server. Use this command there.")
    if work.writes:
        await lock_armies(work, owner_id or actor.user_id)
    query = (
        select(SavedArmy)
        .where(SavedArmy.guild_id == actor.guild_id, SavedArmy.owner_id == (owner_id or actor.user_id))
        .order_by(SavedArmy.folded_name)
    )
    return (await work.session.scalars(query.with_for_update() if work.writes else query)).all()


async def find_army(work: Work, actor: Actor, which: Which, owner_id: int | None = None) -> SavedArmy:
    rows = await armies_of(work, actor, owner_id)
    if isinstance(which, str):
        if not rows:
            who = "You have" if owner_id in (None, actor.user_id) else "That player has"
            raise Refusal(f"{who} no army in this server. Make one with /army new or /army roll.")
        by_name = {name_of(row): row for row in rows}
        return by_name[choose(which, by_name, "army")]
    row = next((row for row in rows if row.id == which.id), None)
    if row is None:
        raise Refusal("That army was deleted, or is not yours.")
    if which.revision not in (None, row.revision):
        raise Refusal(f"{name_of(row)} has changed since then, so I did nothing. Open it again with /army show.")
    return row


async def store(work: Work, actor: Actor, kept: Kept, row: SavedArmy | None = None) -> SavedArmy:
    """Save an army over a row, or in a new one for the actor. Refuse a name in use, or an army too many."""
    others = [other for other in await armies_of(work, actor, row.owner_id if row else None) if other is not row]
    folded = fold(kept.army.name)
    if same := next((other for other in others if other.folded_name == folded), None):
        raise Refusal(f"You already have an army named {quoted(name_of(same))}. Choose another name.")
    if row is None:
        if len(others) >= MOST_ARMIES:
            raise Refusal(f"You can keep {MOST_ARMIES} armies in a server. Export and delete one first.")
        row = SavedArmy(guild_id=actor.guild_id, owner_id=actor.user_id, revision=0)
        work.session.add(row)
    row.folded_name, row.army = folded, kept.model_dump(mode="json", exclude_defaults=True)
    row.revision += 1
    await work.session.flush()
    return row
