"""The docs' examples, run against the product."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.rules import kinds, proof
from bot.rules.rebellion import budget
from bot.rules.tables import standard_tables
from tests.rules.rebels import month
from tests.table import files

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def block(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.S)[1]


def check_dice(folder, log, posted_hash):
    (folder / "log.txt").write_text(log, encoding="utf-8")
    command = [sys.executable, "-I", "-S", "-c", block("dice", "python"), folder / "log.txt", posted_hash]
    return subprocess.run(command, capture_output=True, text=True)


async def play(war, crown, league):
    """The turn's log, and the hash that was posted when it opened."""
    posted_hash = re.findall(r"Dice seed hash `(\w+)`", war.text())[-1]
    await war.alice.dm(f"{crown}\nready")
    await war.bob.dm(f"{league}\nready")
    [log] = [data for name, data in (await files(war.reports()[-1])).items() if name.endswith(".txt")]
    return log.decode(), posted_hash


async def test_the_dice_script_confirms_every_roll_of_real_turns(war, tmp_path):
    for crown, league in (("U1 attack P5\nU3 attack P6", "U7 attack P2"), ("all recover", "")):
        log, posted_hash = await play(war, crown, league)
        rolls = len(re.findall(r"d\d+=", log))
        assert rolls
        result = check_dice(tmp_path, log, posted_hash)
        assert result.stdout == f"All {rolls} rolls are right.\n", result.stderr


async def test_the_dice_script_catches_a_changed_roll_order_salt_or_seed(war, tmp_path):
    log, posted_hash = await play(war, "U1 attack P5", "U7 attack P2")
    for forged, complaint in (
        (re.sub(r"d10=(\d+)", lambda roll: f"d10={int(roll[1]) % 10 + 1}", log, count=1), "Wrong roll"),
        (log.replace("orders: U1 attack P5", "orders: U1 attack P6"), "Wrong roll"),
        (re.sub(r"salt: \w+", "salt: 00", log), "not from the seed"),
        (re.sub(r"\nseed: \w+", "\nseed: 00", log), "not the seed that was promised"),
    ):
        assert complaint in check_dice(tmp_path, forged, posted_hash).stderr.splitlines()[-1]


def test_the_example_orders_read_as_stated():
    kind, state = kinds.set_up(None, standard_tables())
    examples = re.findall(r"^\| `(.+)` \| `(U.+)` \|$", page("playing"), re.M)
    assert examples
    for written, reads in examples:
        reading = kind.read(state, 0, written, {})
        assert (proof.orders_text(reading.orders), reading.refused) == (reads, [])


def test_the_example_scenario_is_valid():
    kind, state = kinds.set_up(block("scenarios", "toml"), standard_tables())
    assert kind.situation(state).sides == ("North", "South")


def test_the_rules_give_the_figures_that_the_bot_uses():
    rules, tables = page("rules"), standard_tables()
    for each in tables.elements:
        die = f"d{each.df}" if each.df else "none"
        assert f"| {each.name} | {each.price} | {each.ga} | {each.aa} | {each.dv} | {die} | {each.atr} |" in rules
    for terrain in tables.terrain:
        assert re.search(rf"^\| {terrain.cover} \|.* {terrain.name}\b", rules, re.M)


def anchors(path):
    """The anchors that GitHub makes of a page's headings."""
    prose = re.sub(r"```.*?```", "", path.read_text(encoding="utf-8"), flags=re.S)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in re.findall(r"^#+ (.+)", prose, re.M)}


@pytest.mark.parametrize("path", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    broken = []
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8")):
        target = path.parent / name if name else path
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{name}#{anchor}")
    assert not broken


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.+?\]\((docs/.+?)\)", PAGES[0].read_text(encoding="utf-8"), re.M)
    assert sorted(ROOT / name for name in listed) == PAGES[1:]


def test_the_pages_that_code_names_exist():
    sources = [path for folder in ("bot", "cogs", "benchmarks") for path in (ROOT / folder).rglob("*.py")]
    text = "".join(
        path.read_text(encoding="utf-8") for path in (*sources, ROOT / ".env.example", ROOT / "compose.yaml")
    )
    named = set(re.findall(r"docs/[\w-]+\.md", text))
    assert named
    assert not [name for name in named if not (ROOT / name).exists()]


def test_the_files_that_the_architecture_names_exist():
    named = re.findall(r"`([\w/]+(?:\.py|/))`", page("architecture"))
    assert named
    assert not [name for name in named if not (ROOT / name).exists() and not any(in_code(name))]


def in_code(name):
    return (path for folder in ("bot", "tests") for path in (ROOT / folder).rglob(name.rstrip("/")))


async def test_the_dice_script_confirms_a_rebellions_rolls_once_it_is_over(table, tmp_path):
    await table.start(kind="rebellion", sides=("Rebels",), players=(table.alice,))
    await table.alice.dm("ready")
    posted_hash = re.findall(r"Dice seed hash `(\w+)`", table.text())[-1]
    await table.alice.dm("F1 F2 land C4\nF3 threaten D3\nF4 F5 attack B3 through\nready")
    await table.alice.dm("surrender confirm\nready")
    history = await table.spectator.slash("campaign history", turn=1)
    logs = [data for post in history.messages for name, data in (await files(post)).items() if "log" in name]
    result = check_dice(tmp_path, logs[-1].decode(), posted_hash)
    assert re.fullmatch(r"All \d{3,} rolls are right.\n", result.stdout), result.stderr


def test_the_rebellions_page_gives_the_bots_own_prices_orders_and_defaults():
    rules, (kind, war) = page("rebellion"), kinds.set_up(block("rebellion", "toml"), standard_tables())
    assert (war.budget, war.month_limit) == (
        budget.STANDARD_BUDGET,
        kinds.set_up(None, None, "rebellion")[1].month_limit,
    )
    for item, each in budget.ITEMS.items():
        assert re.search(rf"^\| `{item}[ 0-9]*` \| {each.price}\b", rules, re.M)
    at_war = month().fleet("Rim", 60, troops=10).fleet("Rim", 60).war
    examples = re.findall(r"^\| `(F\d .+?)` \|", rules, re.M)
    assert len(examples) == 10
    assert not [refused for line in examples for refused in kind.read(at_war, 0, line, {}).refused]
