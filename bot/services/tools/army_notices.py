"""What the army builder can say."""

from bot.rules.forces.building import Loss
from bot.rules.forces.formations import Corps, Echelon
from bot.rules.forces.officers import Officer
from bot.rules.forces.sheet import Allowance, Costing
from bot.rules.forces.worlds import World
from bot.rules.kind import View
from bot.rules.tables import ElementType
from bot.services.core.notices import MaybePerson, Notice, Person


class RolledWorld(Notice, tag="RolledWorld"):
    world: World
    sheet: Costing
    replaced: tuple[str, ...]


class ArmySheet(Notice, tag="ArmySheet"):
    id: int
    revision: int
    name: str
    sheet: Costing | None
    """The army's costing, or None if the server's tables no longer fit the army. `trouble` then says why."""
    trouble: str = ""
    allowance: Allowance
    unit: int | None = None
    """The unit to show in full."""
    news: str = ""
    rolled: tuple[tuple[str, Officer], ...] = ()
    addable: tuple[tuple[Corps, Echelon], ...] = ()
    elements: tuple[ElementType, ...]
    replaced: tuple[str, ...]


class ArmyList(Notice, tag="ArmyList"):
    armies: tuple[tuple[int, str, int], ...]
    """Each one's id, name and number of units."""


class ArmyFile(Notice, tag="ArmyFile"):
    name: str
    text: str


class ConfirmArmyDelete(Notice, tag="ConfirmArmyDelete"):
    id: int
    name: str


class ConfirmArmyChange(Notice, tag="ConfirmArmyChange"):
    id: int
    revision: int
    loss: Loss


class Fielded(Notice, tag="Fielded"):
    user_id: Person
    army: str
    side: str
    sheet: Costing
    kept_officers: bool
    allowed_by: MaybePerson
    board: View
    commitment: str = ""
    dice: tuple[str, ...] = ()
    """The officers' rolls, as a log that can be checked against the seed's hash."""
    replaced: tuple[str, ...]
