import json
import sys

import pytest

from bot import cli


@pytest.fixture
def generate(monkeypatch, capsys):
    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["warturn", "generate", "markers", *arguments.split()])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code or 0, *capsys.readouterr()

    return run


def test_draws_are_json_lines_that_follow_the_seed(generate):
    status, out, _ = generate("--squads 6 --size 11 --count 40 --seed a --json")
    draws = [json.loads(line) for line in out.splitlines()]
    assert (status, len(draws)) == (0, 40)
    assert {(draw["pool"], len(draw["drawn"])) for draw in draws} == {("mob", 6)}
    seen = {(marker["quality"], marker["leadership"]) for draw in draws for marker in draw["drawn"]}
    assert seen == {(quality, leadership) for quality in ("Untrained", "Green") for leadership in (1, 2, 3)}
    assert generate("--squads 6 --size 11 --count 40 --seed a")[1] == out
    assert generate("--squads 6 --size 11 --count 40 --seed b")[1] != out
    assert json.loads(generate("--sizes 4,5")[1])["pool"] == "good"


@pytest.mark.parametrize("arguments", ["--squads 0 --size 8", "--squads 3 --size 0", "--squads 3", "--pool best"])
def test_a_refusal_is_one_line(generate, arguments):
    status, out, error = generate(arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)
