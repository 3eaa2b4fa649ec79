import json
import sys

import pytest

from bot import cli


@pytest.fixture
def warturn(monkeypatch, capsys):
    def run(line):
        monkeypatch.setattr(sys, "argv", ["warturn", *line.split()])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code or 0, *capsys.readouterr()

    return run


def test_a_seed_repeats_a_roll(warturn):
    assert warturn("roll 20d6 --seed a") == warturn("roll 20d6 --seed a") != warturn("roll 20d6 --seed b")
    found = json.loads(warturn("roll -3d6 --json")[1])
    assert found["total"] == -sum(face["value"] for face in found["rolls"][0]["throws"][0]["working"][1])


@pytest.mark.parametrize(
    ("dice", "figures"), [("2d6", (7, 2, 12)), ("3d6!", (12.6, 3, None)), ("1d6 3+", (2 / 3, 0, 1))]
)
def test_odds(warturn, dice, figures):
    found = json.loads(warturn(f"odds {dice} --json")[1])
    assert (found["mean"], found["min"], found["max"]) == pytest.approx(figures)
    assert "Range: " in warturn(f"odds {dice}")[1]


@pytest.mark.parametrize("line", ["roll 1d6/0", "odds 1000d1000", "roll 2d6 --jsno", "odds 2d6 8+ --target 9"])
def test_a_refusal_is_one_line_and_status_2(warturn, line):
    status, out, error = warturn(line)
    assert (status, out, error.count("\n")) == (2, "", 1)
