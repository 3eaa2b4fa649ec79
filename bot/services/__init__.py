"""The services, which carry out requests: each authorises, loads, calls the rules, stores, and queues notices."""

from bot.services.campaigns.agreeing import Agreeing
from bot.services.campaigns.invitations import Invitations
from bot.services.campaigns.lobbies import Lobbies
from bot.services.campaigns.moving import Moving
from bot.services.campaigns.queries import Queries
from bot.services.campaigns.seats import Seats
from bot.services.campaigns.setting_up import Campaigns
from bot.services.campaigns.settings import CampaignSettings
from bot.services.campaigns.units import Units
from bot.services.clock.pauses import Pauses
from bot.services.core.files import Files
from bot.services.core.transactions import Clock, Seeds, Transactions
from bot.services.delivery.channel_checks import ChannelChecks
from bot.services.delivery.missed_dms import MissedDms
from bot.services.delivery.outbox import Outbox
from bot.services.letters.boxes import LetterBoxes
from bot.services.letters.writing import Letters
from bot.services.orders.dms import Inbox
from bot.services.orders.held import HeldDms
from bot.services.orders.panel import Panel
from bot.services.orders.proxy import Proxy
from bot.services.privacy.personal_data import Privacy
from bot.services.privacy.servers import Servers
from bot.services.record.records import Records
from bot.services.results.entering import Results
from bot.services.results.lists import BattleLists
from bot.services.sheets.sheets import Sheets
from bot.services.tools.armies import Armies
from bot.services.tools.battles import Battles
from bot.services.tools.house_tables import HouseRules
from bot.services.tools.markers import Markers
from bot.services.tools.points import Points
from bot.services.tools.rolls import Rolls
from bot.services.turns.due_turns import Turns
from bot.services.turns.edits import Edits
from bot.services.turns.previews import Previews
from bot.services.turns.rules_changes import tell_live_campaigns
from bot.services.turns.rulings import Rulings
from bot.services.turns.undo import Undo
from bot.storage.database import Database
from bot.storage.migrate import migrate
from bot.worker import HEAVY


class Services:
    def __init__(self, database_url: str, clock: Clock, seeds: Seeds) -> None:
        self.transactions = transactions = Transactions(Database(database_url), clock, seeds)
        self.campaigns = Campaigns(transactions)
        self.lobbies = Lobbies(transactions)
        self.seats = Seats(transactions)
        self.invitations = Invitations(transactions)
        self.agreeing = Agreeing(transactions)
        self.orders = Panel(transactions)
        self.inbox = Inbox(transactions)
        self.held_dms = HeldDms(transactions)
        self.files = Files(transactions)
        self.letters = Letters(transactions)
        self.letter_boxes = LetterBoxes(transactions)
        self.previews = Previews(transactions)
        self.turns = Turns(transactions)
        self.settings = CampaignSettings(transactions)
        self.pauses = Pauses(transactions)
        self.edits = Edits(transactions)
        self.undo = Undo(transactions)
        self.proxy = Proxy(transactions)
        self.rulings = Rulings(transactions)
        self.results = Results(transactions)
        self.battle_lists = BattleLists(transactions)
        self.sheets = Sheets(transactions)
        self.queries = Queries(transactions)
        self.units = Units(transactions)
        self.records = Records(transactions)
        self.moving = Moving(transactions)
        self.channel_checks = ChannelChecks(transactions)
        self.privacy = Privacy(transactions)
        self.servers = Servers(transactions)
        self.outbox = Outbox(transactions)
        self.missed_dms = MissedDms(transactions)
        self.rolls = Rolls(transactions)
        self.armies = Armies(transactions)
        self.points = Points(transactions)
        self.markers = Markers(transactions)
        self.battles = Battles(transactions)
        self.house_rules = HouseRules(transactions)

    async def open(self) -> None:
        await migrate(self.transactions.database.url)
        await tell_live_campaigns(self.transactions)

    async def close(self) -> None:
        HEAVY.interrupt()
        await self.turns.stop()
        await self.transactions.database.close()
