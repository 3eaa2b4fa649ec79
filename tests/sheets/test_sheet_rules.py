"""Counters, notes and the table, at the level of the rules."""

import pytest

from bot.rules import amending, kinds, set_up
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.grids import read_grid
from bot.rules.kind import UMPIRE, Edit
from bot.rules.record.bounds import load_state
from bot.rules.side_sheets import Giving, Upload
from bot.rules.states import sealed
from bot.rules.tables import standard_tables

KIND = kinds.KINDS["freeform"]
NORTH = """kind = "freeform"
[[sides]]
name = "Sweden"
counters = { gold = { amount = 1200, per_turn = 5 }, fame = { amount = 3, public = true } }
notes = { objective = '=HYPERLINK("x"), then; Skåne' }
[[sides]]
name = "Denmark"
gold = 30
"""


def north():
    return KIND.dealt(kinds.set_up(NORTH, standard_tables())[1])


def made(table, request, viewer=UMPIRE):
    request = Edit(*request.split("|")) if isinstance(request, str) else request
    done = amending.amended(KIND, table, viewer, request, "ab")[0]
    assert load_state(KIND, KIND.form.dump(done.state)) == done.state
    return done


def uploaded(table, text, downloaded=None, overwrite=False):
    return made(table, (Upload(read_grid(text), overwrite), downloaded and sealed(KIND, downloaded).stored)).state


def line(table, side, name):
    return next(((x.value, x.per_turn, x.public) for x in table.sheets[side].lines if x.name == name), None)


@pytest.mark.parametrize(
    ("edit", "name", "expected"),
    [
        ("GOLD|+5", "gold", (35, 0, False)),
        ("gold|− 50", "gold", (-20, 0, False)),
        ("gold|=-5", "gold", (-5, 0, False)),
        ("gold|1,200", "gold", (1200, 0, False)),
        ("gold|-2 a turn", "gold", (30, -2, False)),
        ("gold per turn|7", "gold", (30, 7, False)),
        ("gold|40 (+5 per turn), public", "gold", (40, 5, True)),
        ("gold|public", "gold", (30, 0, True)),
        ("gold|remove", "gold", None),
        ("fame|+2", "fame", (2, 0, False)),
        ("new counter|golf 9", "golf", (9, 0, False)),
        ("plan|3 ports by spring (public)", "plan", ("3 ports by spring", 0, True)),
    ],
)
def test_an_edit_does_what_was_typed(edit, name, expected):
    assert line(made(north(), f"Denmark|{edit}").state, 1, name) == expected


@pytest.mark.parametrize("edit", ["glod|+5", "glod|40", "ships|+5", "gold|4o", "gold|1.5", "nmae|Danes", "remove|gold"])
def test_a_slip_changes_nothing(edit):
    with pytest.raises(Refusal):
        made(north(), f"Denmark|{edit}")


@pytest.mark.parametrize(
    "edit", ["gold|+5", "gold|remove", "gold|7 public", "spies|+1", "spies|public", "spies|private"]
)
def test_a_playing_moderator_learns_nothing_by_an_edit_or_a_gift(edit):
    def seen(table, request):
        try:
            done = made(table, request, viewer=0)
        except Refusal as refusal:
            return str(refusal)
        return done.meant, done.act, done.audience, done.for_maker, KIND.known(done.state, 0)

    worlds = [made(north(), f"Denmark|{other}").state for other in ("gold|remove", "spies|4, +1 per turn")]
    for request in (f"Denmark|{edit}", f"all|{edit}", Giving("Denmark", "gold", 5), Giving("Denmark", "fame", 1)):
        assert seen(worlds[0], request) == seen(worlds[1], request)


def test_a_stale_upload_keeps_a_gift_and_a_turn_or_says_where_they_clash():
    then = north()
    text = KIND.as_csv(then, 1)
    assert "\"'=HYPERLINK" in text
    with pytest.raises(Refusal, match="already stands"):
        uploaded(then, text)
    now = KIND.resolve(made(then, Giving("Denmark", "gold", 200), 0).state, {}, Dice(b"")).state
    after = uploaded(now, text.replace(",3,", ",4,"), then)
    assert [line(after, *at)[0] for at in ((0, "gold"), (1, "gold"), (0, "fame"))] == [1005, 230, 4]
    for file, source in ((text.replace(",30,", ",31,"), then), ("side,gold\nDenmark,31", None)):
        with pytest.raises(Refusal, match=r"Denmark's gold \(now 230\)"):
            uploaded(now, file, source)
        assert line(uploaded(now, file, source, overwrite=True), 1, "gold")[0] == 31


@pytest.mark.parametrize(
    "text", ['side,gold\nDenmark,"2,500"', "sep=;\nGold;Side\n2.500;denmark\n;\n", "Title\nside\tgold\nDenmark\t2 500"]
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert uploaded(north(), text) == made(north(), "Denmark|gold|2500").state


@pytest.mark.parametrize(
    "rest", ["gold\nDenmark,2.500", "gold\nDenmark,2,500", "glod\nDenmark,2", "gold\nDanmark,2", 'gold\n"Denmark,2']
)
def test_a_doubtful_table_is_refused(rest):
    with pytest.raises(Refusal):
        uploaded(north(), f"side,{rest}")


def test_a_scenario_file_makes_the_same_sheets_and_its_public_copy_has_no_secret():
    first = set_up.first(None, NORTH, None, standard_tables(), Dice(b""))
    whole, public = (set_up.as_file("freeform", first.scenario, secrets) for secrets in (True, False))
    assert kinds.set_up(whole, standard_tables())[1] == first.state
    assert [each.name for each in kinds.set_up(public, standard_tables())[1].lines] == ["fame"]


def test_an_empty_public_cell_hides_lines_only_if_it_was_emptied():
    then = north()
    assert line(uploaded(then, "side,gold,public\nSweden,1,"), 0, "fame") == (3, 0, True)
    assert line(uploaded(then, "side,gold,public\nSweden,1,", then), 0, "fame") == (3, 0, False)
