import json
import sys

import pytest

from bot import cli


@pytest.fixture
def generate(monkeypatch, capsys):
    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["warturn", "generate", *arguments.split()])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        out, err = capsys.readouterr()
        return stopped.value.code or 0, [json.loads(line) for line in out.splitlines()], err

    return run


def test_armies_follow_the_seed_and_the_fixed_inputs(generate):
    arguments = "army --count 20 --seed x --json --tech-level 4 --command-skill 95 --unit-skill 50"
    status, armies, _ = generate(arguments)
    assert (status, len(armies)) == (0, 20)
    assert armies == generate(arguments)[1] != generate(arguments.replace("seed x", "seed y"))[1]
    for army in armies:
        assert army["personnel"] * 100 == army["population"] * army["service_percent"]
        keys = ("tech_level", "command_skill", "unit_skill", "leadership", "tactics", "max_units")
        assert [army[key] for key in keys] == [4, 95, 50, 1, -1, 3]


@pytest.mark.parametrize(
    ("rank", "points"), [("colonel", 1), ("Brigadier", 2), ("major-general", 3), ("lieutenant-general", 4)]
)
def test_officers_spend_all_their_points(generate, rank, points):
    _, officers, _ = generate(f"officer --rank {rank} --corps expeditionary --count 100 --seed x")
    assert {sum(ability["cost"] for ability in officer["abilities"]) for officer in officers} == {points}
    assert "Seasoned Marine" not in {ability["name"] for officer in officers for ability in officer["abilities"]}


@pytest.mark.parametrize(
    ("arguments", "cause"), [("officer --rank general", "could be"), ("army --unit-skill 0", "from 1 to 100")]
)
def test_a_refusal_is_one_line(generate, arguments, cause):
    status, printed, error = generate(arguments)
    assert (status, printed, error.count("\n")) == (2, [], 1)
    assert cause in error
