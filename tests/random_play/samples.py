"""What people type where a command's own types, choices and suggestions do not say.

A key is an option's name, or a command's name and the option's. A new command that needs text or a file needs a line.
"""

from bot.rules.kinds import built_in_scenario
from tests.photos import picture
from tests.rules.test_fog import VALLEY

ORDERS = object()
"""Stands for fresh orders, with a mark in them."""

NAMES = ("Kessar", "Host", "Iron Column", "São Telmo 🐎", "@everyone **x**", "[a](https://example.com)", "Red")
ODD = ("?", "0", "-1", "ready", "<@1>", "`", "x" * 300, "İß\u200b", "'; --")
WORDS = ("status", "clear", "same", "unready", "help", "mute", "unmute", "leave", "roll 2d6", "surrender", "hello?")
WORDS += ("To all: shall we stop?", "Umpire, may I?", "To the bridge: march", "Dig in\nTo all: peace?")

_TROOPS = ("10 infantry skill 1, 1 artillery", "8 marines skill 3")
_SHIPS = ("20 ships", "1 heavy, 4 medium, 30 fighters")
_KESSAR = built_in_scenario("kessar").encode()
_WALKERS = b'elements = [{ name = "Walkers", people = 9, price = 9, ga = 1, aa = 1, dv = 1, df = 1, atr = 7 }]'

SAMPLES = {
    "name": NAMES,
    "orders": (ORDERS,),
    "text": ("The ford holds.", *NAMES),
    "dice": ("2d6+1", "4d6kh3", "d8 vs d6", "3d6!"),
    "when": ("+12h", "-6h", "36h", "fri 20:00"),
    "deadline": ("36h", "3d", "mon,thu 20:00"),
    "grace": ("6h", "none"),
    "value": ("1", "3", "none", "fresh", "Scarlet", "P1", "rear", "2 armor", "on", "table"),
    **{f"{who}_losses": ("none", "heavy", "destroyed", "U1: 1 light infantry") for who in ("attacker", "defender")},
    "reason": ("the party blew the gate", *NAMES),
    "sides": ("Red, Blue", "North, South, Isles"),
    "sizes": ("8, 8, 6",),
    "specialists": ("2", "sniper, observer"),
    "campaign join side": ("Red", "Blue", "Green"),
    "attacker": _TROOPS,
    "defender": _TROOPS,
    **{f"battle {name} {who}": _SHIPS for name in ("fleet", "starbase") for who in ("attacker", "defender")},
    "battle boarding attacker": _TROOPS[1:],
    "campaign create file": (("kessar.toml", _KESSAR),),
    "army import file": (("kessar.toml", _KESSAR),),
    "army import side": ("Crown", "League"),
    "tables upload file": (("tables.toml", _WALKERS),),
    "mod ruling file": (("ruling.txt", b"The siege goes on."),),
    "sheet upload file": (("sheets.csv", b"side,gold,gold per turn,plan (note)\nRed,40,5,Hold\nBlue,7,,Raid"),),
    "letter to": ("Umpire", "All"),
    "story": NAMES,
    **{name: (("map.png", picture()),) for name in ("letter file", "orders file", "mod map file", "map", "photo")},
    "mod import file": (("record.json", b"{}"),),
}

USUAL = {
    "mod seat": ("player", "teammate"),
    "mod edit": ("value",),
    "mod map": ("file",),
    "letter": ("text",),
    "mod modifier": ("reason",),
    "markers draw": ("squads", "size"),
    "army allow": ("units",),
    "army field": ("side",),
    "army import": ("name",),
}
"""Options that can be left out, but seldom are."""

FOR_A_FREE_CHANNEL = ("campaign create", "mod import", "mod move")

DOWNLOADS = {
    "mod import": "campaign export",
    "army import": "army export",
    "tables upload": "tables download",
    "sheet upload": "sheet download",
}
"""For a command that takes a file, the command whose files people feed it."""

FIRST = (
    ("army new", {"name": "Host", "tech_level": 12, "command_skill": 95, "unit_skill": 95}),
    ("army add", {"army": "Host", "echelon": "division"}),
    ("tables download", {}),
    ("markers draw", {"squads": 3, "size": 8}),
)
"""What is run before the play, so that the commands for armies and squads have something to work on."""

CAMPAIGNS = (
    {},
    {"file": ("valley.toml", VALLEY.encode())},
    {"file": ("table.toml", b'battles = "table"\n' + _KESSAR)},
    {"kind": "freeform", "sides": "Red, Blue"},
    {"kind": "rebellion", "sides": "Red, Gold, Hegemony"},
    {"sides": "Red, Blue, Green"},
    {"file": ("veiled.toml", b'kind = "freeform"\nreveal = "moderators"')},
    {"scenario": "random"},
    {"file": ("staged.toml", b'pace = "staged"\n' + _KESSAR)},
    {"scenario": "first-landing"},
    {"kind": "rebellion"},
)
"""The campaigns that are made, in turn, when a channel has none.

The first five must include every kind, with fog in the second and the table in the third.
"""
