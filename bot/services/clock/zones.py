"""Time zones, named by a place, an abbreviation or an offset from UTC."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.rules.errors import Refusal
from bot.rules.text import fold, listed, nearest, plain, quoted

# A name under several zones has several common meanings.
_SHORT_NAMES = {
    "UTC": "utc, gmt, etc utc, etc gmt, z, zulu, universal, greenwich mean",
    "America/New_York": "et, est, edt, eastern, us eastern, east coast, nyc",
    "America/Chicago": "ct, cst, cdt, central, us central",
    "America/Denver": "mt, mst, mdt, mountain, us mountain",
    "America/Phoenix": "mst",
    "America/Los_Angeles": "pt, pst, pdt, pacific, us pacific, west coast",
    "America/Anchorage": "akst, akdt",
    "America/Halifax": "ast, adt",
    "America/St_Johns": "nst, ndt",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst",
    "Europe/London": "bst, uk, british",
    "Europe/Dublin": "ist, irish, ireland",
    "Europe/Lisbon": "wet",
    "Europe/Berlin": "cet, cest, central european, german, germany",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast",
    "Asia/Jerusalem": "ist, idt",
    "Asia/Riyadh": "ast",
    "Asia/Karachi": "pkt",
    "Asia/Kolkata": "ist, india",
    "Asia/Jakarta": "wib",
    "Asia/Shanghai": "cst, china, beijing",
    "Asia/Hong_Kong": "hkt",
    "Asia/Singapore": "sgt",
    "Asia/Manila": "pht",
    "Asia/Seoul": "kst, korea",
    "Asia/Tokyo": "jst, japan",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst, acdt",
    "Australia/Darwin": "acst",
    "Australia/Sydney": "aet, aest, aedt",
    "Australia/Brisbane": "aest",
    "Pacific/Auckland": "nz, nzt, nzst, nzdt, new zealand",
}
_OFFSET = re.compile(r"(etc/)?(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?::?([0-5][0-9]))?")
_NAME = re.compile(r'[a-z_/\\ .,!*"“”()-]+')
_SUFFIX = re.compile(r"(?: (?:standard|daylight|summer))? time(?: ?zone)?$")


@cache
def places() -> list[str]:
    """List the zones that can be chosen by name. Those under Etc/ are left out, as their signs are reversed."""
    named = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return sorted(["UTC", *named])


@cache
def _meanings() -> dict[str, list[str]]:
    cities: dict[str, list[str]] = {}
    short: dict[str, list[str]] = {}
    for name in places():
        cities.setdefault(fold(name.rsplit("/", 1)[-1]), []).append(name)
    for name, spellings in _SHORT_NAMES.items():
        for spelling in spellings.split(", "):
            short.setdefault(spelling, []).append(name)
    return cities | short | {fold(name): [name] for name in places()}


def zone_named(name: str) -> tzinfo:
    """Return the zone for a name that `read_time_zone` gave."""
    offset = _OFFSET.fullmatch(name.lower())
    return timezone(_ahead(offset), name) if offset else ZoneInfo(name)


def _ahead(offset: re.Match[str]) -> timedelta:
    return timedelta(hours=int(offset[3]), minutes=int(offset[4] or 0)) * (-1 if offset[2] == "-" else 1)


def zones_meant(text: str) -> list[str]:
    """List the zones that a text commonly means. The list is empty if it names none."""
    text = " ".join(plain(text).split())
    if offset := _OFFSET.fullmatch(text.strip('"“”().')):
        return [_offset_name(offset)]
    # Folding drops the marks, and any but those of a name could change its meaning.
    return _meanings().get(_SUFFIX.sub("", fold(text)), []) if _NAME.fullmatch(text) else []


def zones_to_offer(typed: str) -> list[str]:
    """List the zones to suggest for what has been typed so far: what it means, and then the names that hold it."""
    meant, wanted = [], fold(typed)
    with suppress(Refusal):
        meant = zones_meant(typed)
    return [*meant, *(name for name in places() if wanted in fold(name) and name not in meant)]


def _offset_name(offset: re.Match[str]) -> str:
    size, ahead = f"{int(offset[3])}{f':{offset[4]}' if int(offset[4] or 0) else ''}", _ahead(offset)
    if not timedelta(hours=-12) <= ahead <= timedelta(hours=14):
        raise Refusal(f"{quoted(offset[0].upper())} is no time zone. Offsets run from UTC-12 to UTC+14.")
    if offset[1] and ahead:
        raise Refusal(
            "In the Etc/GMT zones the sign is the opposite of the usual one. "
            f"Type UTC+{size} for clocks ahead of London's, or UTC-{size} for clocks behind them."
        )
    return f"UTC{offset[2]}{size}" if ahead else "UTC"


def _all_year(name: str) -> tuple[timedelta | None, ...]:
    return tuple(zone_named(name).utcoffset(datetime(2026, month, 15)) for month in (1, 7))  # noqa: DTZ001


def keep_the_same_time(name: str, other: str) -> bool:
    return _all_year(name) == _all_year(other)


def _which(text: str, names: list[str]) -> Refusal:
    return Refusal(f"{quoted(text)} is the name of several time zones. Type {listed(names, 'or')} in its place.")


def read_time_zone(text: str) -> str:
    """Return the name to store for a campaign's zone. An abbreviation means its place, with the clock changes."""
    names = zones_meant(text[:200])
    if not names:
        near = nearest(text, places())
        hint = f"Did you mean {near}?" if near else "Name a city, like Europe/London, or an offset, like UTC+2."
        raise Refusal(f"I know no time zone {quoted(text)}. {hint}")
    if not all(keep_the_same_time(names[0], name) for name in names):
        raise _which(text, names)
    return names[0]


def zone_for(text: str, wall: datetime, home: tzinfo) -> tzinfo:
    """Return the zone that a text means for one local time, in a campaign whose own zone is `home`."""
    short, names = text.upper(), zones_meant(text)
    if home.tzname(wall) == short:
        return home
    zones = [zone_named(name) for name in names]
    if len({zone.utcoffset(wall) for zone in zones}) > 1:
        raise _which(short if len(short) <= 4 else text, names)
    # People write EST, or in Britain GMT, all year round. Some mean the offset, and some their own clocks.
    for zone in (home, zones[0]) if short == "GMT" else zones[:1]:
        for season in (wall.replace(month=month, day=15) for month in (1, 7)):
            if zone.tzname(season) == short != zone.tzname(wall):
                fixed = f"UTC{season.replace(tzinfo=zone):%z}"
                raise Refusal(
                    f"On that day the clocks in {zone} show {zone.tzname(wall)}, not {short}. "
                    f"Type {zone.tzname(wall)} for the time on those clocks, or {read_time_zone(fixed)} for {short}."
                )
    return zones[0]
