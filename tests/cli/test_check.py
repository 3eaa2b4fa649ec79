import json
import sys
from pathlib import Path

import pytest

from bot import cli
from bot.rules import limits
from tests.rules.builder import KESSAR


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, data in {
        "war.toml": KESSAR.encode("utf-8-sig"),
        "bad.toml": KESSAR.replace("coastal", "swamp").encode(),
        "huge.toml": b"#" * (limits.FILE_BYTES + 1),
        "orders.txt": "7th: reserve São Telmo, Highcourt\r\nU1 defend\r\nU2 attack Saltmash\r\n".encode("utf-8-sig"),
        "doubtful.txt": b"U1 attack P5\nunless it rains",
        "legacy.txt": "7th reserve São Telmo".encode("cp1252"),
        "huge.txt": b"\n" * (limits.ORDERS_BYTES + 1),
    }.items():
        (tmp_path / name).write_bytes(data)

    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["warturn", "check", *arguments.split()])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code or 0, *capsys.readouterr()

    return run


@pytest.mark.parametrize("scenario", ["war.toml", "Kessar"])
def test_a_valid_scenario_shows_its_board(check, scenario):
    status, out, err = check(scenario)
    assert (status, err) == (0, "")
    assert out.startswith("The Kessar Succession: a valid ground scenario.")
    assert "P3 São Telmo" in out


def test_json_without_orders_has_the_same_lists(check):
    summary = json.loads(check("war.toml --json")[1])
    assert (summary["sides"], summary["orders"], summary["refused"]) == (["Crown", "League"], [], [])


def test_json_lists_the_orders_and_the_refused_lines(check):
    status, out, _ = check("war.toml --side crown --orders orders.txt --json")
    assert status == 0
    assert json.loads(out)["orders"] == [
        {"unit": "U1", "order": "defend", "targets": []},
        {"unit": "U3", "order": "reserve", "targets": ["P3", "P1"]},
    ]
    assert json.loads(out)["refused"] == [
        {"line": "U2 attack Saltmash", "reason": 'I did not understand "saltmash". Did you mean Saltmarsh (P7)?'}
    ]


def test_held_orders_are_listed_apart(check):
    reading = json.loads(check("war.toml --side crown --orders doubtful.txt --json")[1])
    assert (reading["orders"], reading["held"]) == ([], [{"unit": "U1", "order": "attack", "targets": ["P5"]}])
    assert "Held until it is saved: U1 1st Guards" in check("war.toml --side crown --orders doubtful.txt")[1]


def test_the_receipt_shows_orders_defaults_and_refusals(check):
    lines = check("war.toml --side Crown --orders orders.txt")[1].splitlines()
    assert lines[1:3] == [
        "U2 3rd Lancers: defend Fort Anvil (default)",
        "U3 7th Guards: reserve for São Telmo, then Highcourt",
    ]
    assert lines[-1].startswith('Refused "U2 attack Saltmash"')


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("bad.toml --json", 'point "São Telmo", terrain: There is no terrain "swamp"'),
        ("missing.toml", "Cannot read missing.toml"),
        ("huge.toml", "the limit is 1 MiB"),
        ("kesar", "Did you mean kessar?"),
        pytest.param("x" * 300, "no built-in scenario", id="long name"),
        ("", "Missing argument"),
        ("kessar --side Crown", "together"),
        ("kessar --side Crwn --orders orders.txt", "Did you mean Crown?"),
        ("kessar --side Crown --orders legacy.txt", "UTF-8"),
        ("kessar --side Crown --orders huge.txt", "the limit is 64 KiB"),
        ("kessar --side Crown --orders .", "Cannot read"),
    ],
)
def test_a_refusal_is_one_line_on_standard_error_and_status_2(check, arguments, cause):
    status, out, err = check(arguments)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


def test_a_war_under_fog_is_shown_whole_with_its_teams(check):
    Path("fog.toml").write_bytes((Path(__file__).parents[1] / "examples/four-regions.toml").read_bytes())
    shown = str(check("fog.toml"))
    assert "Team Sun: Red and Pink." in shown and "U5 Dragoons" in shown
