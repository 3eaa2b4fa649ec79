import re
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.table import components, files, labels, options
from tests.tools.test_army import PLAIN, exported


def prompts(reply):
    return [each.get("placeholder") for each in components(reply.message)]


async def host(person, *echelons, **more):
    sheet = await person.slash("army new", name="Host", **PLAIN, **more)
    for echelon in echelons:
        sheet = await person.slash("army add", army="Host", echelon=echelon)
    return sheet


async def test_a_full_army_is_offered_what_it_can_do(table):
    full = await host(table.alice, "regiment", "regiment", "regiment")
    assert "Add a formation…" not in prompts(full)
    assert "all the units that it may have" in full.text
    asked = await table.alice.press(await table.alice.pick(full, "1st Regiment"), "Remove")
    assert "Add a formation…" in prompts(await table.alice.press(asked, "Remove it"))


async def test_only_formations_within_the_budget_are_offered(table):
    sheet = await host(table.alice, budget=400)
    offered = [option["label"] for option in options(sheet.message)]
    assert "Regular battalion" in offered
    assert "Regular division" not in offered
    assert "budget does not cover" in sheet.text


async def test_nothing_is_lost_without_a_yes(table):
    alice = table.alice
    await host(alice, "regiment", "brigade")
    await alice.slash("army officers", army="Host", unit="1st Regiment")
    before = await exported(alice, "Host")
    removing = await alice.slash("army remove", army="Host", unit="1st Regiment")
    rolling = await alice.slash("army officers", army="Host")
    assert labels(rolling.message) == ["Roll only the missing", "Roll again", "Back"]
    assert await exported(alice, "Host") == before
    assert "Rolled 1 officer" in (await alice.press(rolling, "Roll only the missing")).text
    assert "has changed since" in (await alice.press(removing, "Remove it")).text
    old, new = (tomllib.loads(data.decode()) for data in (before, await exported(alice, "Host")))
    assert old != new
    assert old.get("sides", [old])[0]["units"][0] == new.get("sides", [new])[0]["units"][0]


async def test_a_fielded_army_gets_officers_whose_dice_can_be_checked(table, tmp_path):
    await table.mod.slash("campaign create", name="Kessar")
    await table.alice.slash("campaign join", side="Crown")
    await host(table.alice, "regiment", "division", "battalion")
    await table.alice.slash("army field", army="Host")
    post = table.posts()[-1]
    assert "**1st Regiment** · Colonel" in table.text()
    assert "**1st Division** · Major General" in table.text()
    log = tmp_path / "officers.txt"
    log.write_bytes((await files(post))["officers.txt"])
    [script] = [
        each for each in re.findall(r"```python\n(.*?)```", Path("docs/dice.md").read_text(), re.S) if "argv" in each
    ]
    check = [sys.executable, "-c", script, log, re.search(r"Seed hash `(\w+)`", post.content)[1]]
    assert subprocess.run(check, check=False).returncode == 0
    log.write_text(log.read_text().replace("d100=", "d100=99", 1))
    assert subprocess.run(check, check=False, capture_output=True).returncode != 0
