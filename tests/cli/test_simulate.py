import json
import sys

import pytest

from bot import cli
from bot.rules import kinds


@pytest.fixture
def simulate(monkeypatch, capsys):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["warturn", "simulate", *map(str, words)])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code or 0, *capsys.readouterr()

    return run


def test_random_wars_as_json_repeat_with_their_seed(simulate):
    status, out, error = simulate("--wars", 3, "--seed", 1, "--json")
    found = json.loads(out)
    assert (status, error, list(found)) == (
        0,
        "",
        ["wars", "wins", "draws", "median_turns", "at_limit", "turns", "quiet_turns", "stalled"],
    )
    assert list(found["wins"]) == ["Invader", "Defender"]
    assert sum(found["wins"].values()) + found["draws"] == found["wars"] == 3
    assert simulate("Random", "--wars", 3, "--seed", 1, "--json")[1] == out


def test_a_file_plays_as_the_built_in_does_and_a_side_can_be_random(simulate, tmp_path):
    (path := tmp_path / "mine.toml").write_text(kinds.built_in_scenario("kessar"), encoding="utf-8")
    options = ("--wars", 3, "--seed", 1, "--random-side", "crown")
    assert simulate(path, *options) == simulate("kessar", *options)
    assert "League won: 3 (100%)" in simulate(path, *options)[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("--wars 0", "--wars"), ("kesar9x", "kessar"), ("gone.toml", "gone.toml"), ("--random-side Crown", "Crown")],
)
def test_a_refusal_is_one_line_that_names_the_cause(simulate, line, cause):
    status, out, error = simulate(*line.split())
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error
