"""The table in docs/performance.md: uv run python -m benchmarks [--write] [NAME ...]."""

import argparse
import asyncio
import logging
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from pkgutil import resolve_name

ROWS = {
    "order": "benchmarks.orders:order",
    "idle": "benchmarks.crowds:idle",
    "burst": "benchmarks.crowds:burst",
    "commit": "benchmarks.crowds:commit",
    "requests": "benchmarks.requests:requests",
    "drawing": "benchmarks.pictures:drawing",
    "export": "benchmarks.pictures:export",
    "late": "benchmarks.orders:late",
    "memory": "benchmarks.crowds:memory",
    "limits": "benchmarks.limits:oversized",
    "shares": "benchmarks.shares:one_against_all",
}
OTHERS = {
    "dice": "our dice against d20",
    "wars": "what turns and the computer's choices cost",
    "balance": "win rates",
    "rebellion": "how each of the rebels' plans fares",
    "random_play": "random play, for longer than in the tests",
    "crashes": "killing the bot at random moments",
}
_HEADING = "| work | goal | measured | |\n| --- | --- | --- | --- |\n"
_PAGE = Path(__file__).parent.parent / "docs" / "performance.md"


def listing() -> str:
    rows = [f"  {name:<13}{resolve_name(row).__doc__}" for name, row in ROWS.items()]
    others = [f"  {name:<13}{about}" for name, about in OTHERS.items()]
    return "\n".join(["rows, all by default:", *rows, "others, as python -m benchmarks.NAME:", *others])


def measure(name: str) -> None:
    # Work in the current folder, because the system's temporary one may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        print(*asyncio.run(resolve_name(ROWS[name])(Path(folder))), sep="\n")


def main() -> None:
    logging.getLogger("discord.client").setLevel(logging.ERROR)
    # One row imports only its own code, since the others' would count as the bot's memory.
    if len(sys.argv) == 2 and sys.argv[1] in ROWS:
        measure(sys.argv[1])
        return
    parser = argparse.ArgumentParser(
        "python -m benchmarks", description=__doc__, epilog=listing(), formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--write", action="store_true", help="put the figures in the page's table")
    options = parser.parse_args()
    if unknown := set(options.names) - {*ROWS, *OTHERS}:
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}\n{listing()}")
    if options.write and options.names:
        parser.error("--write needs every row, so give no names")
    if not options.names:
        print(listing(), _HEADING, sep="\n\n", end="", flush=True)
    table = _HEADING
    for name in options.names or ROWS:
        if name in OTHERS:
            subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
            continue
        # Each row gets its own process, so that none inherits another's memory or caches.
        rows = subprocess.check_output([sys.executable, "-m", "benchmarks", name], encoding="utf-8")
        print(rows, end="", flush=True)
        table += rows
    if options.write:
        page = _PAGE.read_text(encoding="utf-8")
        _PAGE.write_text(re.sub(rf"{re.escape(_HEADING)}(?:\|.*\n)*", lambda _: table, page), encoding="utf-8")


if __name__ == "__main__":
    main()
