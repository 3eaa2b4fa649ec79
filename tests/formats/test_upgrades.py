"""Released records under a later release, which is made here by changing today's."""

import gzip
import json
from dataclasses import dataclass, replace

import pytest

from bot.rules import kinds, proof, states
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.ground.war import War
from bot.rules.kind import Event, RulesChange
from bot.rules.optional import HasComputer
from bot.rules.record.packing import unpack
from bot.rules.record.reading import Unreadable
from bot.rules.record.verify import verify
from bot.rules.stored import StoredForm
from bot.rules.tables import standard_tables
from tests.cli.test_verify import of_type, rehashed, run
from tests.formats.test_formats import HERE, each, states_in, verified
from tests.rules.builder import KESSAR

__all__ = ["run"]
GROUND = kinds.KINDS["ground"]
MIDTURN = gzip.decompress((HERE / "0.2.0/record-midturn.json.gz").read_bytes())


@dataclass(frozen=True)
class SuppliedWar(War):
    supply: int = 0


def with_supply(monkeypatch, *upgrades):
    old = GROUND.form
    monkeypatch.setattr(GROUND, "form", StoredForm(SuppliedWar, old.check, old.tidy, (*old.upgrades, *upgrades)))


@each("record-midturn.json.gz")
def test_a_new_field_needs_an_upgrade_and_then_old_records_replay(monkeypatch, path):
    record = gzip.decompress(path.read_bytes())
    with monkeypatch.context() as patch, pytest.raises(AssertionError, match="changed with no upgrade"):
        with_supply(patch)
        verified(record)
    with_supply(monkeypatch, lambda war: war.update(supply=3))
    assert verified(record).turns
    stored = json.dumps(old := states_in(json.loads(record))[0])
    war = GROUND.form.load(old)
    assert (war.supply, json.dumps(old)) == (3, stored)
    assert states.as_it_was_stored(GROUND, war, stored)["state"] == proof.digest(old)


def test_a_renamed_key_is_refused_until_an_upgrade_renames_it():
    def rename(war, old, new):
        for unit in war["units"].values():
            unit[new] = unit.pop(old)

    stored = GROUND.form.upgraded(states_in(json.loads(MIDTURN))[-1])
    war = GROUND.form.load(stored)
    assert len({unit.readiness for unit in war.units.values()}) > 1
    rename(stored, "readiness", "vigour")
    with pytest.raises(Refusal, match=r"units\.U1\.vigour"):
        GROUND.form.load(stored)
    upgrades = (*GROUND.form.upgrades, lambda war: rename(war, "vigour", "readiness"))
    assert StoredForm(War, upgrades=upgrades).load(stored) == war


def objects_in(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from objects_in(inner)


@pytest.mark.parametrize("name", ["staged", "freeform", "peace"])
def test_an_unknown_key_is_refused_at_any_depth(name):
    record = json.loads(gzip.decompress((HERE / f"0.2.0/record-{name}.json.gz").read_bytes()))
    form, stored = kinds.KINDS[record["kind"]].form, states_in(record)[-1]
    for inner in {tuple(found): found for found in objects_in(stored)}.values():
        inner["unheard_of"] = [None]
        with pytest.raises((Refusal, ValueError)):
            form.load(stored)
        del inner["unheard_of"]
    assert form.load(stored)


@pytest.mark.parametrize("path", sorted(HERE.glob("*/record-*.json.gz")), ids=lambda path: "/".join(path.parts[-2:]))
def test_a_state_is_read_from_the_database_as_it_was_written(path):
    record = json.loads(gzip.decompress(path.read_bytes()))
    form = kinds.KINDS[record["kind"]].form
    for stored in states_in(record):
        state = form.load(stored)
        written = form.write(form.dump(state))
        assert form.read(written) == state == form.read(json.dumps(stored))
        assert form.write(form.dump(form.read(written))) == written


def test_a_state_from_a_newer_release_is_named_as_such():
    record = json.loads(MIDTURN)
    of_type(record, "start")[0]["state"]["format"] = GROUND.form.format + 1
    with pytest.raises(Unreadable, match="newer Warturn"):
        verify(unpack([("record.json", json.dumps(rehashed(record)).encode())]))


@each("record-*.json.gz")
def test_new_words_for_reports_and_edits_change_no_verdict(monkeypatch, path):
    record = gzip.decompress(path.read_bytes())
    kind, before = kinds.KINDS[json.loads(record)["kind"]], verified(record)
    resolve, edit = kind.resolve, kind.edit

    def reworded(*given):
        made = resolve(*given)
        rolls = [
            Event("orders", "Dice", side=event.side, rolls=tuple(roll.replace("→", "gave") for roll in event.rolls))
            for event in made.events
        ]
        return replace(made, events=(Event("outcome", "Things happened"), *rolls))

    monkeypatch.setattr(kind, "resolve", reworded)
    monkeypatch.setattr(kind, "edit", lambda *given: replace(edit(*given), sentence="Something changed."))
    assert verified(record) == before


def test_turns_under_earlier_rules_verify_by_hash_and_can_go_to_their_release(monkeypatch, run, tmp_path):
    earlier = tmp_path / "earlier.json"
    with monkeypatch.context() as patch:
        patch.setattr(GROUND, "rules_changes", (RulesChange("0.2.0", "Cover counts double."),))
        status, said = run(MIDTURN, options=["--earlier", str(earlier)])
        assert (status, "Warturn 0.2.0 replays it" in said) == (3, True)
        assert run(MIDTURN.replace(b'"title":"', b'"title":"x'))[0] == 1
        assert run(MIDTURN.replace(b"damage", b"harm", 1))[0] == 1
        assert "File exists" in run(MIDTURN, options=["--earlier", str(earlier)])[1]
    assert json.loads(earlier.read_bytes()) == json.loads(MIDTURN)


COMPUTERS = {
    ("ground", 1): "ca2f322346104d7f",
    ("rebellion", 1): "87471714050a9c21",
    ("rebellion", 2): "7c61fc55f91fd65d",
}


@pytest.mark.parametrize("name", [name for name, kind in kinds.KINDS.items() if isinstance(kind, HasComputer)])
def test_a_computer_that_chooses_differently_has_a_new_version(name):
    """If this fails, raise the kind's `computer_version` and add its line. A new scenario needs only a new hash."""
    kind, state = kinds.set_up(KESSAR if name == "ground" else None, standard_tables(), name)
    chosen = []
    for turn in range(4):
        seed, awaited = bytes([turn]), kind.situation(state).awaited
        orders = {side: states.computer_orders(kind, kind.known(state, side), side, seed) for side in awaited}
        chosen += map(proof.orders_text, orders.values())
        state = kind.advance(state, orders, Dice(seed))
    assert proof.digest(chosen)[:16] == COMPUTERS[name, kind.computer_version]
