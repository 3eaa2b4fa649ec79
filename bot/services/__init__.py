"""Use cases: authorise, load, call the rules, store, and queue notices."""

from bot.services.agreeing import Agreeing
from bot.services.armies import Armies
from bot.services.battles import Battles
from bot.services.campaigns import Campaigns
from bot.services.care import Care
from bot.services.checkups import Checkups
from bot.services.corrections import Corrections
from bot.services.gaps import Gaps
from bot.services.house_tables import HouseRules
from bot.services.inbox import Inbox
from bot.services.invitations import Invitations
from bot.services.ledger import Clock, Ledger, Seeds
from bot.services.markers import Markers
from bot.services.moderation import Moderation
from bot.services.orders import OrderDesk
from bot.services.outbox import Outbox
from bot.services.points import Points
from bot.services.privacy import Privacy
from bot.services.proxy import Proxy
from bot.services.records import Records
from bot.services.reports import Reports
from bot.services.rolls import Rolls
from bot.services.rulings import Rulings
from bot.services.seats import Seats
from bot.services.servers import Servers
from bot.services.timing import Timing
from bot.services.turns import Turns
from bot.services.undo import Undo
from bot.storage.database import Database
from bot.storage.migrate import migrate
from bot.worker import HEAVY


class Services:
    def __init__(self, database_url: str, clock: Clock, seeds: Seeds) -> None:
        self.ledger = ledger = Ledger(Database(database_url), clock, seeds)
        self.campaigns = Campaigns(ledger)
        self.seats = Seats(ledger)
        self.invitations = Invitations(ledger)
        self.agreeing = Agreeing(ledger)
        self.orders = OrderDesk(ledger)
        self.inbox = Inbox(ledger)
        self.turns = Turns(ledger)
        self.moderation = Moderation(ledger)
        self.timing = Timing(ledger)
        self.corrections = Corrections(ledger)
        self.undo = Undo(ledger)
        self.proxy = Proxy(ledger)
        self.rulings = Rulings(ledger)
        self.reports = Reports(ledger)
        self.records = Records(ledger)
        self.care = Care(ledger)
        self.checkups = Checkups(ledger)
        self.privacy = Privacy(ledger)
        self.servers = Servers(ledger)
        self.outbox = Outbox(ledger)
        self.gaps = Gaps(ledger)
        self.rolls = Rolls(ledger)
        self.armies = Armies(ledger)
        self.points = Points(ledger)
        self.markers = Markers(ledger)
        self.battles = Battles(ledger)
        self.house_rules = HouseRules(ledger)

    async def open(self) -> None:
        await migrate(self.ledger.database.url)

    async def close(self) -> None:
        HEAVY.interrupt()
        await self.turns.stop()
        await self.ledger.database.close()
