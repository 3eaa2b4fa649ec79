"""The cogs, which take Discord's events: one for each command root, one for DMs, and one for components."""

from discord.ext import commands

from bot.jobs import Jobs
from bot.services import Services
from bot.settings import Settings
from cogs.army import ArmyCog
from cogs.army_menus import ArmyMenusCog
from cogs.battle import BattleCog
from cogs.campaign import CampaignCog
from cogs.components import ComponentsCog
from cogs.dice import DiceCog
from cogs.dms import DmCog
from cogs.help import HelpCog
from cogs.letters import LettersCog
from cogs.markers import MarkersCog
from cogs.mod import ModCog
from cogs.orders import OrdersCog
from cogs.points import PointsCog
from cogs.privacy import PrivacyCog
from cogs.sheets import SheetsCog
from cogs.tables import TablesCog
from cogs.turn import TurnCog


def make_cogs(services: Services, jobs: Jobs, settings: Settings) -> list[commands.Cog]:
    roots = [
        CampaignCog(services, jobs.intake),
        OrdersCog(services),
        LettersCog(services),
        TurnCog(services),
        ModCog(services),
        HelpCog(services),
        PrivacyCog(services, settings),
        DiceCog(services),
        ArmyCog(services),
        PointsCog(services),
        ArmyMenusCog(services),
        MarkersCog(services),
        BattleCog(services),
        TablesCog(services),
        SheetsCog(services),
    ]
    return [*roots, DmCog(jobs), ComponentsCog(roots)]
