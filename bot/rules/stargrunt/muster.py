"""A platoon as its player describes it, read and checked before anything is drawn."""

import re
from collections import Counter

from bot.rules.errors import Refusal
from bot.rules.reading.counted import COUNT, entries, stretches, words_of
from bot.rules.stargrunt import pools
from bot.rules.stargrunt.markers import Value
from bot.rules.tables import Tables, replaced
from bot.rules.tables.schema import Pool
from bot.rules.text import capitalised, clean_name, counted, fold, plain, quoted

MOST_SQUADS = 20
LARGEST_SQUAD = 100
MOST_SPECIALISTS = 10


class Request(Value):
    squads: int | None = None
    size: int | None = None
    sizes: str | None = None
    pool: str | None = None
    name: str | None = None
    command: bool = False
    armour: bool = False
    specialists: str | None = None


class Muster(Value):
    name: str
    squads: int
    sizes: tuple[int, ...]
    """The size of each squad. It is empty when only a pool was named."""
    pool: Pool
    pool_by_name: bool
    house_pools: bool
    command: bool
    armour: bool
    specialists: tuple[str, ...]

    @property
    def squad_names(self) -> list[str]:
        return [f"Squad {number}" for number in range(1, self.squads + 1)]


def read(request: Request, tables: Tables) -> Muster:
    squads, sizes = _squads(request)
    if request.pool:
        pool = pools.named(tables.pools, request.pool)
    elif sizes:
        pool = pools.for_size(tables.pools, pools.mean_size(sizes))
    else:
        raise Refusal("Give the size of the squads, which picks their pool, or name a pool.")
    muster = Muster(
        name=clean_name(request.name) if request.name else "",
        squads=squads,
        sizes=sizes,
        pool=pool,
        pool_by_name=bool(request.pool),
        house_pools="pools" in replaced(tables),
        command=request.command,
        armour=request.armour,
        specialists=_specialists(request.specialists or ""),
    )
    names = [*muster.squad_names, *muster.specialists]
    folded = Counter(map(fold, names))
    if twice := [name for name in names if folded[fold(name)] > 1]:
        raise Refusal(f"Two units would be called {quoted(twice[0])}. Give that specialist another name.")
    return muster


def _squads(request: Request) -> tuple[int, tuple[int, ...]]:
    if request.sizes and request.size is not None:
        raise Refusal("Give one size for all squads or a list of sizes, not both.")
    sizes = _sizes(request.sizes) if request.sizes else []
    if request.size is not None:
        sizes = [request.size]
    if request.squads is None and not request.sizes:
        raise Refusal("Say how many squads there are and their size, or list their sizes, like 8, 8, 6.")
    squads = len(sizes) if request.squads is None else request.squads
    if not 1 <= squads <= MOST_SQUADS:
        raise Refusal(f"A platoon has 1 to {MOST_SQUADS} squads.")
    if not all(1 <= size <= LARGEST_SQUAD for size in sizes):
        raise Refusal(f"A squad has 1 to {LARGEST_SQUAD} troops.")
    if len(sizes) > 1 and len(sizes) != squads:
        raise Refusal(f"That is {counted(squads, 'squad')} but {len(sizes)} sizes.")
    return squads, tuple(sizes * squads if len(sizes) == 1 else sizes)


def _sizes(typed: str) -> list[int]:
    # No squad runs to thousands, so every comma is between two sizes.
    spaced = re.sub(r"[,/|`()\[\]]|\.\s*$", ";", plain(typed))
    words = [(word, stretch) for _, stretch in stretches(spaced) for word in words_of(stretch)]
    wrong = (s for word, s in words if word.role != COUNT or word.times or word.gap.strip() or word.text in ("a", "an"))
    if stray := next(wrong, "" if words else typed):
        raise Refusal(f"{quoted(stray)} is not a squad's size. Give a whole number for each squad, like 8, 8, 6.")
    return [word.number for word, _ in words]


def _specialists(typed: str) -> tuple[str, ...]:
    """Read the specialists' names from text such as `2`, `sniper, observer` and `2 snipers and an observer`."""
    names: list[str] = []
    for many, written in entries(typed):
        if re.fullmatch(r"[-\d.\s]+", plain(written)):
            raise Refusal(f"{quoted(written)} is not a number of specialists. Give a whole number, or their names.")
        count, name = 1 if many is None else many, written or "Specialist"
        if fold(name) in ("no", "none"):
            continue
        if len(names) + count > MOST_SPECIALISTS:
            raise Refusal(f"A platoon has at most {MOST_SPECIALISTS} specialists.")
        name = clean_name(re.sub(r"(?<=[^\Wsu])s$", "", name) if count > 1 else name)
        names += [capitalised(name)] * count
    folded = [fold(name) for name in names]
    return tuple(
        f"{name} {folded[: index + 1].count(fold(name))}" if folded.count(fold(name)) > 1 else name
        for index, name in enumerate(names)
    )
