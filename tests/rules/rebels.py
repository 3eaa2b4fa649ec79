"""Rebellions for tests, set up and played as a moderator would tell them."""

from dataclasses import dataclass, field, replace

from bot.rules import kinds
from bot.rules.battles.ships import PICKET, Ships
from bot.rules.dice.stream import Dice
from bot.rules.rebellion.decrees import PLAINEST
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Army, Outfit, Rebellion
from bot.rules.tables import standard_tables

KIND, BEFORE_THE_WAR = kinds.set_up(None, standard_tables(), "rebellion")
TRAINED = Outfit(training=4, spies=True, comms=True)


@dataclass(frozen=True)
class Scene:
    war: Rebellion
    events: tuple = ()
    orders: dict = field(default_factory=dict)
    is_lively: bool = False
    """Whether the Government stands and launches its yards' fleets unasked. Otherwise a test sees one rule alone."""

    def change(self, **changes):
        return replace(self, war=replace(self.war, **changes))

    def region(self, code, **changes):
        return replace(self, war=self.war.with_region(code, **changes))

    def holding(self, codes, garrison=2):
        scene = self
        for code in codes.split():
            taken = {"holder": REBELS, "orbit": REBELS, "guard": Ships(), "garrison": Army(1, 5).part(garrison)}
            scene = scene.region(code, **taken)
        return scene

    def besieging(self, code, **changes):
        return self.region(code, orbit=REBELS, guard=Ships(), **{"starved_for": 1, **changes})

    def fleet(self, at, ships, troops=0, command=REBELS):
        army = Army(1, 5).part(troops)
        return replace(self, war=self.war.launch(REBELS, at, Ships(light=ships), army=army, command=command)[0])

    def strike_fleet(self, at, ships):
        return replace(self, war=self.war.launch(GOVERNMENT, at, Ships.standard(ships), mustered=ships)[0])

    def pickets(self, count):
        return self.change(picket_ships=count * PICKET)

    def read(self, text, side=REBELS):
        return KIND.read(self.war, side, text, self.orders.get(side, {}))

    def order(self, text, side=REBELS):
        reading = self.read(text, side)
        assert not reading.refused, reading.refused
        return replace(self, orders={**self.orders, side: {**self.orders.get(side, {}), **reading.orders}})

    def play(self, rebels="", government="", seed="test"):
        orders = self.order(rebels).order(government, GOVERNMENT).orders
        if not self.is_lively:
            orders[GOVERNMENT] = PLAINEST | orders[GOVERNMENT]
        war = self.war if self.is_lively else replace(self.war, yards=0)
        resolution = KIND.resolve(war, orders, Dice(f"{seed}/{self.war.month}".encode()))
        return Scene(resolution.state, resolution.events, is_lively=self.is_lively)

    def lively(self):
        return replace(self, is_lively=True)

    def wait(self, months, **given):
        scene = self
        for _ in range(months):
            scene = scene.play(**given)
        return scene

    def __getitem__(self, code):
        return self.war.fleets[code] if code[0] in "FG" else self.war.regions[code]

    @property
    def held(self):
        return " ".join(self.war.held_by(REBELS))

    @property
    def strikes(self):
        return [fleet.ships.count for fleet in self.war.fleets_of(GOVERNMENT)]

    @property
    def report(self):
        """What the channel reads."""
        return "\n".join(line for e in self.events if e.audience == "everyone" for line in (e.title, *e.lines))

    @property
    def secrets(self):
        return "\n".join(line for event in self.events if event.audience != "everyone" for line in event.lines)

    @property
    def log(self):
        return "\n".join(line for event in self.events if event.audience == "everyone" for line in event.log)


def month(number=11, **changes):
    """By default a month after which no counter-strike is due for a while, with the rebels trained and crewed."""
    return Scene(replace(BEFORE_THE_WAR, budget=None, month=number, outfit=TRAINED, crews=1000)).change(**changes)


def budgeting():
    return Scene(BEFORE_THE_WAR)
