import asyncio
import copy
import io
import json
import re
import sys
import zipfile
import zlib

import pytest

from benchmarks.hostile_files import zipped
from bot import cli
from bot.archive.arrival import Arrival
from bot.archive.departure import Departure
from bot.render.core.file import File
from bot.render.record.chronicle import add_chronicle
from bot.rules import limits, proof
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.kinds import KINDS
from bot.rules.reading.styles import style_of
from bot.rules.record import bounds
from bot.rules.record.file import MOST_BYTES
from bot.rules.record.packing import unpack
from bot.rules.record.steps import finish
from bot.rules.record.verify import verify
from bot.rules.tables import standard_tables
from tests.exports import export, packed, play_freeform, play_ground, story_of
from tests.table import open_table

NOT_COVERED = {"by", "proxy"}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    async def record_of(play):
        async with open_table(tmp_path_factory.mktemp("table")) as table:
            await play(table)
            return (await export(table))["record.json"]

    return {"ground": asyncio.run(record_of(play_ground)), "freeform": asyncio.run(record_of(play_freeform))}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(*contents, options=()):
        paths = [tmp_path / f"file {number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        monkeypatch.setattr(sys, "argv", ["warturn", "verify", *map(str, paths), *options])
        with pytest.raises(SystemExit) as exited:
            cli.main()
        return exited.value.code or 0, "".join(capsys.readouterr())

    return run


def read(record):
    return unpack([("record.json", json.dumps(record).encode())])


def checked(record):
    arrival = Arrival()
    arrival.receive(1, "record.json", json.dumps(record).encode())
    return finish(arrival.check(b""))


def fails(record):
    try:
        return bool(verify(read(record)).difference)
    except Refusal:
        return True


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    else:
        yield path


def changed(value, path):
    if path:
        value = copy.copy(value)
        value[path[0]] = changed(value[path[0]], path[1:])
        return value
    if value == "direct":
        # Any other word for this setting would be refused as no setting at all.
        return "held"
    if isinstance(value, str):
        return (
            re.sub(r"\d(?=\D*$)", lambda digit: str((int(digit[0]) + 1) % 10), value)
            if re.search(r"\d", value)
            else f"{value}x"
        )
    return not value if isinstance(value, bool) else (value or 0) + 1


def rehashed(record):
    """What a forger who knows the recipe would do."""
    record, chain = json.loads(json.dumps(record)), ""
    for link in record["links"]:
        entry = link["entry"]
        if "state" in link:
            entry["state"] = proof.digest(link["state"])
        if "reveal" in link:
            salts = [sheet["salt"] for sheet in link["reveal"]["sheets"]]
            entry["events"] = proof.report_digest(salts, link["reveal"]["events"])
            for sealed, sheet in zip(entry["orders"], link["reveal"]["sheets"], strict=False):
                text = "; ".join(sorted(" ".join([o["unit"], o["verb"], *o["targets"]]) for o in sheet["orders"]))
                sealed["hash"] = proof.orders_hash(sheet["salt"], text)
        record["chain"] = link["chain"] = chain = proof.chain(chain, entry)
    return record


def of_type(record, name):
    return [link for link in record["links"] if link["entry"]["type"] == name]


def up_to_first_report(data):
    record = json.loads(data)
    record["links"] = record["links"][: record["links"].index(of_type(record, "window")[0]) + 1]
    return record | {"chain": record["links"][-1]["chain"]}


def thinned(paths):
    """A ground state has thousands of like values, so the first of each sort stands for the rest."""
    sorts = {}
    for path in paths:
        alike = "state" in path[:3] or path[0] == "scenario"
        sorts.setdefault(re.sub(r"\d+", "", str(path)) if alike else path, path)
    return list(sorts.values())


@pytest.mark.parametrize("kind", ["ground", "freeform"])
def test_changing_any_value_fails(played, kind):
    record = up_to_first_report(played[kind]) if kind == "ground" else json.loads(played[kind])
    assert not fails(record)
    paths = thinned(leaves(record)) if kind == "ground" else list(leaves(record))
    passing = {path for path in paths if not fails(changed(record, path))}
    assert passing == {path for path in paths if path[0] in ("name", "settings") or path[-1] in NOT_COVERED}


@pytest.mark.parametrize("kind", ["ground", "freeform"])
def test_the_replay_catches_a_forger_who_makes_the_hashes_again(played, kind):
    record = up_to_first_report(played[kind]) if kind == "ground" else json.loads(played[kind])
    assert rehashed(record) == record
    start = record["links"].index(of_type(record, "start")[0])
    later = [path for path in leaves(record) if path[0] == "links" and path[1] > start]
    paths = [p for p in later if p[2] == "state" or (p[2] == "reveal" and not {"submissions", "events"} & set(p))]
    paths += [p for p in later if "rolls" in p]
    assert len(paths) > 30
    assert [path for path in thinned(paths) if not fails(rehashed(changed(record, path)))] == []


def test_a_forger_cannot_drop_repeat_or_withhold(played):
    for kind, name in (("ground", "undo"), ("freeform", "undo"), ("freeform", "edit"), ("ground", "start")):
        record = json.loads(played[kind])
        record["links"].remove(of_type(record, name)[0])
        assert fails(rehashed(record)), name
    record = json.loads(played["freeform"])
    assert fails(record | {"links": record["links"][:-1]})
    for forge in (
        lambda link: link["reveal"].pop("seed"),
        lambda link: link["reveal"]["sheets"].pop(),
        lambda link: link["reveal"]["events"].clear(),
        lambda link: link["entry"].update(replay=False),
    ):
        record = json.loads(played["ground"])
        forge(of_type(record, "window")[1])
        assert fails(rehashed(record))


def test_the_exit_status_says_how_it_went(played, run):
    record = json.loads(played["ground"])
    status, said = run(played["ground"])
    assert status == 0
    assert "Turn 1 (undone)" in said
    assert json.loads(run(record, options=["--json"])[1])["chain"] == record["chain"]

    doctored = re.sub(rb"d10=\d+", b"d10=11", played["ground"], count=1)
    status, said = run(doctored)
    assert status == 1
    assert "The report does not match its hash" in said
    status, said = run(rehashed(json.loads(doctored)))
    assert status == 1
    assert re.search("The report says .*d10=11.* but the replay gives", said)

    of_type(record, "window")[0]["entry"]["rules_version"] += 1
    status, said = run(rehashed(record))
    assert status == 3
    assert "Turn 1: it was played under rules version" in said


def test_erased_words_still_verify(played, run):
    record = json.loads(played["freeform"])
    for link in record["links"]:
        link.pop("by", None), link.pop("words", None)
        for sheet in link.get("reveal", {}).get("sheets", ()):
            sheet["orders"] = [order | {"words": ""} for order in sheet["orders"]]
            sheet["submissions"] = [{"proxy": False, "sent_at": s["sent_at"], "text": ""} for s in sheet["submissions"]]
    status, said = run(record)
    assert status == 0
    assert "5 messages are erased" in said
    assert checked(record).next == (2, 0)


def test_a_record_reads_the_same_however_it_was_saved_or_packed(played, run):
    data = played["freeform"]
    pretty = json.dumps(json.loads(data), indent=2, sort_keys=True).replace("\n", "\r\n").encode("utf-8-sig")
    parts = [part for _, part in packed(data, 1200)]
    assert len(parts) > 1
    assert max(map(len, parts)) <= 1200
    wide = ("\ufeff" + data.decode()).encode
    assert run(data) == run(wide("utf-16-le")) == run(zipped(wide("utf-16-be")))
    assert run(data) == run(pretty) == run(packed(data, len(data) - 1)[0][1]) == run(*reversed(parts))


@pytest.mark.parametrize("kind", ["ground", "freeform"])
def test_a_large_link_is_taken_apart_and_reads_the_same(played, run, kind):
    """Spaces make it large, wherever they can go."""
    data = json.dumps(json.loads(played[kind]), separators=(",", ": ")).encode()
    for key in (b'"sheets":', b'"submissions":', b'"proxy":', b'"links":'):
        assert run(data.replace(key, key + b" " * 300_000)) == run(data)


def test_what_is_not_a_record_is_refused_in_a_line(played, run):
    record, bomb = json.loads(played["freeform"]), io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("record.json", bytes(MOST_BYTES + 1))
    for contents, cause in (
        ([b""], "not JSON"),
        ([b"[" * 100_000], "not JSON"),
        ([[]], "not a campaign's record"),
        ([json.dumps(record).encode("utf-16-le")], "UTF-8"),
        (['{"name": "São"}'.encode("cp1252")], "UTF-8"),
        ([record | {"version": 3}], "newer Warturn"),
        ([record | {"links": [{}]}], "damaged"),
        ([zipped(played["freeform"])[:-30]], "damaged or locked zip"),
        ([zipped(b"", "chronicle.html")], "should hold one record.json"),
        ([bomb.getvalue()], "the limit is 100 MiB"),
        ([record, record], "given twice"),
    ):
        status, said = run(*contents)
        assert (status, said.count("\n")) == (2, 1)
        assert cause in said


def test_an_import_refuses_made_up_and_withheld_states(played):
    for forge, cause in (
        (
            lambda war: war["units"]["U1"]["elements"].extend(war["units"]["U1"]["elements"][:1] * limits.ELEMENTS),
            "limit",
        ),
        (lambda war: war["units"]["U1"].update(at="P99"), "U1 is nowhere"),
        (lambda war: war["units"]["U1"].update(code="`@everyone"), "bad code"),
        (lambda war: war["points"]["P1"].update(full_garrison=10**9), "out of all range"),
        (lambda war: war["sides"][0].update(name="x" * 81), "at most 80"),
        (lambda war: war.pop("units"), "not one that a campaign can have"),
        (None, "withholds part of the game's state"),
    ):
        record = json.loads(played["ground"])
        record["links"] = [start] = of_type(record, "start")
        forge(start["state"]) if forge else start.pop("state")
        with pytest.raises(Refusal, match=cause):
            checked(rehashed(record))


def test_a_chronicle_too_large_is_divided_and_loses_no_turn(played):
    record = read(json.loads(played["ground"]))

    def chronicle_files(limit):
        departure = Departure(record.head, "{}", False, False)
        departure.story = story_of(record)
        finish(add_chronicle(departure, limit))
        return [File(name, span.read()) for name, span in departure.files]

    [whole] = chronicle_files(10**7)
    assert whole.data.count(b"This turn was undone") == 1
    parts = chronicle_files(limit := len(zlib.compress(whole.data)) * 3 // 4)
    assert len(parts) > 1
    assert all(len(part.data) <= limit for part in parts)
    pages = [
        zipfile.ZipFile(io.BytesIO(part.data)).read(part.name[:-3] + "html") if part.name[-3:] == "zip" else part.data
        for part in parts
    ]
    assert re.findall(b"<h2>.*", b"".join(pages)) == re.findall(b"<h2>.*", whole.data)


@pytest.mark.parametrize("seed", range(8))
def test_no_state_that_the_rules_reach_is_out_of_bounds(seed):
    kind, tables, dice = KINDS["ground"], standard_tables(), Dice(bytes([seed]))
    war = kind.set_up(kind.random_scenario(tables, dice), tables, dice)
    for _ in range(6):
        assert bounds.load_state(kind, json.loads(json.dumps(kind.form.dump(war)))) == war
        orders = {side: kind.random_orders(war, side, dice) for side in kind.situation(war).awaited}
        for own in orders.values():
            style_of(kind).check(own)
        war = war if kind.situation(war).result else kind.advance(war, orders, dice)


@pytest.mark.parametrize("kind", ["ground", "freeform"])
def test_a_kind_that_hides_no_state_has_none_of_the_fields_for_it(played, kind):
    assert not {"known", "told", "bundle", "bundled"} & {
        key for path in leaves(json.loads(played[kind])) for key in path
    }
