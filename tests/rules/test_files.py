"""Files as people save them, and what they are told about a slip in TOML."""

import random

import pytest

from bot.rules import files, kinds
from bot.rules.errors import Refusal
from bot.rules.tables import standard_tables


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_file_with_a_byte_order_mark_reads_the_same(encoding):
    assert files.decode("a.txt", "\ufeffSão Telmo 🙂".encode(encoding), 1024) == "São Telmo 🙂"


@pytest.mark.parametrize("data", ["U1".encode("utf-16")[:-1], "U1".encode("utf-32"), b"\xff\xfe\x00\xd8"])
def test_a_broken_or_wider_encoding_is_refused(data):
    with pytest.raises(Refusal, match="UTF-8"):
        files.decode("a.txt", data, 1024)


def test_an_inline_table_can_be_wrapped_and_end_in_a_comma():
    assert files.read_toml("a = [{\n  b = 1, # note\n  c = 2,\n},]") == {"a": [{"b": 1, "c": 2}]}


@pytest.mark.parametrize(
    ("text", "line", "fix"),
    [
        ("name = Crown", 1, 'Write "Crown"'),
        ("name = 1st Guards", 1, 'like "1st Guards"'),
        ("type = infantry", 1, 'Write "infantry"'),
        ("roll = 1-4", 1, 'like "1-4"'),
        ('a = { name = Iron Duke, at = "x" }', 1, 'Write "Iron Duke"'),
        ('a = "the “Iron” Duke"\nb = ‘x’', 2, 'Write "x"'),
        ("a = True", 1, "Write true"),
        ("a = no", 1, "Write false"),
        ("a = 1\nb: 1", 2, "not a colon"),
        ("turn limit = 12", 1, "Join its words"),
        ('a = "C:\\Users\\me"', 1, "backslash"),
        ('a = "C:\\maps"', 1, "backslash"),
        ('a = "x\nb = 1', 1, "closing quote"),
        ("a = 'x\nb = 1", 1, "closing quote"),
        ('a = { n = "x, at = "y" }', 1, "closing quote"),
        ("a = 'Queen's Own'", 1, "other kind of quotes"),
        ("a = [1]\na = [\n2,\n]", 2, '"a" is given twice'),
        ("a = { b = 1, b = 2 }", 1, '"b" is given twice'),
        ("[sides]\n[sides]", 2, "[[sides]]"),
        ("[[sides]", 1, "matching brackets"),
        ("a = [\n  { b = 1 } # note\n  { b = 2 }\n]", 2, "Add a comma"),
        ("a = { b = 1 c = 2 }", 1, "Put a comma"),
        ("a = [1 2]", 1, "Put a comma"),
        ("a = [\n  { b = 1 },\nc = 2", 1, "Add a ]"),
        ("a = [\n  { b = 1 },\n\n[[sides]]", 1, "Add a ]"),
        ("a = [\n  { b = 1,\n  { b = 2 },\n]", 2, "Add a }"),
        ("a = 1\n]", 2, "closes nothing"),
        ("a = 1,", 1, "Remove the comma"),
        ("a = 1,000", 1, "no commas"),
        ("a =", 1, "value is missing"),
        ("a = 1 // note", 1, "with #"),
        ("\u200ba = 1", 1, "U+200B"),
    ],
)
def test_a_slip_is_told_with_its_line_and_the_fix(text, line, fix):
    with pytest.raises(Refusal) as refusal:
        files.read_toml(text)
    assert f"at line {line}:" in str(refusal.value)
    assert fix in str(refusal.value)


def test_any_one_slip_in_a_scenario_is_read_or_told_with_a_line():
    chance, text, told = random.Random(5), kinds.built_in_scenario("kessar"), 0
    for _ in range(600):
        place = chance.randrange(len(text))
        slip = chance.choice(["", *"\"'[]{},=\\\n#:. \x7f"])
        try:
            files.read_toml(text[:place] + slip + chance.choice((text[place:], text[place + 1 :], "")))
        except Refusal as refusal:
            assert " at line " in str(refusal)
            told += 1
    assert told > 200


def test_an_empty_scenario_is_called_empty():
    with pytest.raises(Refusal, match="no scenario in it"):
        kinds.set_up("# To do\n", standard_tables())
