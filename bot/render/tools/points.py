"""Rolled Vital Points and a server's tables, as messages."""

from bot.render.core.actions import Pressable
from bot.render.core.markup import bold, escape, mentions
from bot.render.core.post import Button, File, Menu, Option, Post, posts, render
from bot.rules.ground.parts import Role
from bot.rules.text import counted, listed
from bot.services.tools.house_tables import TablesFile
from bot.services.tools.points import PointsRoll, VitalPoints, WhosePoints

MOST_POINTS = 24
"""The most points that can be asked for. With an invader's second landing zone, they fill one menu."""
NEUTRAL = "neutral"
_AIMS = {"either": "capture or destroy"}


class PointsAction(Pressable):
    REROLL = "points"
    USE = "usepoints"
    GIVE = "givepoints"


@render.register
def vital_points(notice: VitalPoints) -> list[Post]:
    roll, points = notice.roll, notice.result.points
    whose = "An invader's" if roll.invader else "A planetary side's"
    lines = [
        f"## {whose} Vital Points",
        f"{counted(len(points) - roll.invader, 'point')} ({escape(notice.result.working)}), "
        f"rolled by {mentions([roll.user_id])}." + (" Either landing zone can be the beachhead." * roll.invader),
    ]
    for point, rerolls in zip(points, roll.rerolls, strict=True):
        what = "landing zone" if point.role is Role.LANDING_ZONE else f"{point.type}: {point.kind}; {point.reason}"
        facts = [f"{point.terrain}, cover {point.cover}"]
        if not roll.invader:
            facts.append(_AIMS.get(point.aim, point.aim))
        facts.append(f"dice {', '.join(map(str, point.rolls))}")
        if rerolls:
            facts.append(f"rerolled {counted(rerolls, 'time')}")
        spaceport = " **Spaceport**." if point.role is Role.SPACEPORT else ""
        lines += [f"{bold(point.name)}, {escape(what)}.{spaceport}", f"-# {escape(' · '.join(facts))}"]
    last_die, house = ("spaceport on a 1", ["cover", "spaceports"]) if roll.invader else ("aim", ["cover", "aims"])
    house += [f"this server's {name.replace('_', ' ')}" for name in notice.house_tables]
    footer = [
        f"-# Dice: d8 type, d6 what, d6 why, d100 terrain, d6 {last_die}.",
        f"-# House rules: {escape(listed(house))}.",
    ]
    action = PointsAction.REROLL.id(roll.user_id, *_in_an_id(roll))
    use = [Button("Put in the lobby", PointsAction.USE.id(*_in_an_id(roll)))] * notice.fits_lobby
    options = [Option(point.name, str(index), point.kind) for index, point in enumerate(points)]
    return posts(lines, footer=footer, rows=[Menu("Reroll one point…", action, options), use], most=1)


def _in_an_id(roll: PointsRoll) -> tuple[int | str, ...]:
    return roll.seed, roll.tables, int(roll.invader), roll.count or 0, "".join(map(str, roll.rerolls))


@render.register
def whose_points(notice: WhosePoints) -> list[Post]:
    options = [Option(side.name, str(side.id), "In place of its own points") for side in notice.sides]
    options += [Option("Nobody", NEUTRAL, "Add them as neutral points")] * (not notice.roll.invader)
    line = "**Whose points are these?** They replace that side's own, and share out their value and income."
    line += " The side then invades, from orbit." * notice.roll.invader
    action = PointsAction.GIVE.id(notice.campaign.id, *_in_an_id(notice.roll))
    return posts([line], rows=[Menu("Give them to…", action, options)])


@render.register
def tables_file(notice: TablesFile) -> list[Post]:
    own = f"House tables here: {escape(listed(notice.replaced))}." if notice.replaced else "Every table is standard."
    line = f"{own} Someone with Manage Server can edit this file, and send it back with `/tables upload`."
    return posts([line], files=[File("tables.toml", notice.text.encode())])
