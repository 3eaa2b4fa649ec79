import pytest

from bot.rules import files, kinds
from bot.rules.errors import Refusal
from bot.rules.tables import standard_tables
from tests.rules.builder import KESSAR, kessar, side, unit, war_of


def refusal_of(call, *arguments):
    with pytest.raises(Refusal) as refused:
        call(*arguments)
    return str(refused.value)


@pytest.mark.parametrize(
    ("old", "new", "entry", "cause"),
    [
        ('"heavy infantry"', '"heavy infantri"', 'unit "1st Guards": infantry', "Did you mean heavy infantry?"),
        ('"brigade"', '"corps"', 'unit "1st Guards", echelon', 'no echelon "corps"'),
        (', armor = "medium armor"', "", 'unit "1st Guards": armor', "A brigade needs this"),
        ('at = "Highcourt"', 'at = "Saltmarsh"', 'unit "1st Guards": at', "another side's point"),
        ('at = "Highcourt"', 'at = "Karst"', 'unit "1st Guards": at', "Karst Pass or Karst Mines"),
        ('"artillery"', '"dragons"', 'unit "Dockers": elements', 'no element "dragons"'),
        ('"coastal"', '"swamp"', 'point "São Telmo", terrain', 'no terrain "swamp"'),
        ('aim = "capture"', 'aims = "capture"', 'point "Highcourt"', "Did you mean aim?"),
        ('name = "Highcourt", ', "", 'side "Crown", point 1, name', "missing"),
        ("leadership = 1", "leadership = 3", 'side "Crown", leadership', "less than or equal to 2"),
        ("turn_limit = 12", "turn_limit = true", "turn_limit", "needs a number"),
        ('"7th Guards"', '"1ST guards"', 'side "Crown"', "Two units are named"),
        ('"7th Guards"', '"U9"', 'unit "U9"', "looks like a code"),
        ('"7th Guards"', f'"{"x" * 81}"', 'side "Crown", unit', "at most 80 characters"),
        ('"ground"', '"naval"', "kind", '"naval"'),
        ("turn_limit = 12", "turn_limit 12", "line 4", "not valid TOML"),
        ("turn_limit = 12", '["at line 999"]\n["at line 999"]', "line 5", "twice"),
        ("turn_limit = 12", "x = " + "[" * 5000, "not valid TOML", "nested too deep"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_scenario_names_the_entry_and_the_cause(old, new, entry, cause):
    message = refusal_of(kinds.set_up, KESSAR.replace(old, new, 1), standard_tables())
    assert entry in message
    assert cause in message


@pytest.mark.parametrize(
    "text",
    [
        KESSAR.replace("\n", "\r\n"),
        KESSAR.replace('"Crown"', "“Crown”").replace("= -1", "=\u00a0−1"),
        KESSAR.replace("armor", "Armour").replace("turn_limit", "Turn-Limit"),
        f"```toml\n{KESSAR}```\n",
    ],
    ids=["windows", "phone", "spelling", "code fence"],
)
def test_a_scenario_reads_the_same_however_it_was_typed(text):
    assert kinds.set_up(text, standard_tables())[1] == kessar().state


@pytest.mark.parametrize(
    ("sides", "units", "points", "elements", "limit"),
    [
        *((21, 1, 1, 1, "20"), (2, 201, 1, 1, "400 units"), (2, 1, 101, 1, "200 points")),
        *((2, 1, 1, 5001, "10,000 elements"), (2, 1, 1, 999_999_999, "10,000 elements")),
    ],
)
def test_a_scenario_beyond_a_limit_is_told_the_limit(sides, units, points, elements, limit):
    army = [unit(f"Host {n}", f"{elements} militia") for n in range(units)]
    entries = [side(f"Side {s}", army, [f"Town {s} {n}" for n in range(points)]) for s in range(sides)]
    assert limit in refusal_of(war_of, *entries)


@pytest.mark.parametrize(
    ("data", "cause"),
    [("São".encode("cp1252"), "UTF-8"), ("U1".encode("utf-16-le"), "UTF-8"), (b"x" * 1025, "the limit is 1 KiB")],
    ids=["cp1252", "utf-16", "large"],
)
def test_a_file_that_cannot_be_text_is_refused(data, cause):
    assert cause in refusal_of(files.decode, "orders.txt", data, 1024)
