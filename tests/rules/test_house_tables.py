import pytest

from bot.rules import tables
from bot.rules.errors import Refusal
from bot.rules.tables.file import as_toml

STANDARD = tables.standard_tables()


def upload(text, onto=STANDARD):
    return tables.with_rows(onto, tables.read_upload(text))


def aims(*rolls):
    return "aims = [" + ", ".join(f'{{ roll = "{roll}", name = "either" }}' for roll in rolls) + "]"


def test_the_standard_file_changes_nothing():
    assert tables.replaced(upload(as_toml(STANDARD))) == []


def test_a_downloaded_file_uploads_to_the_same_tables():
    text = tables.standard_text()
    for old, new in {"ruins": 'the \\"Old\\" Ruins', "price = 20": "price = 21", "[3, 4, 3]": "[0, 0, 1]"}.items():
        text = text.replace(old, new)
    house = upload(text)
    assert tables.replaced(house) == ["elements", "point_types", "pools"]
    assert upload(as_toml(house)) == house == tables.with_house_rows(tables.house_rows(house))


def test_standard_elements_can_be_changed_and_added_to_but_not_removed():
    row = "people = 1, price = 7, ga = 1, aa = 0, dv = 1, df = 0, atr = 1"
    house = upload(f'Elements = [{{ Name = "LIGHT INFANTRY", {row} }}, {{ name = "walkers", {row} }}]')
    prices = {element.name: element.price for element in house.elements}
    assert (prices["light infantry"], prices["walkers"], prices["fighters"], len(prices)) == (7, 7, 150, 17)


def test_ranges_read_as_people_write_them():
    assert [row.roll for row in upload(aims("01 – 02", "3", "4 to 6")).aims] == ["1-2", "3", "4-6"]
    assert upload('service = [{ roll = "01-00", percent = 2 }]').service[0].roll == "1-100"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (aims("1-2", "4-6"), "aims: No row covers 3 on the d6."),
        (aims("1-3", "3-6"), "aims: The rows for 1-3 and 3-6 overlap."),
        (aims("1-7"), "aims: The row for 1-7 goes past the last face of the d6."),
        (aims("6-1"), 'aim "either", roll: "6-1" should run upwards'),
        ("aims = []", "aims: No row covers 1"),
        ("pols = []", "Did you mean pools?"),
        ("", "no table in it"),
        ('pools = [{ name = "few", from_size = 1, green = [1, 0, 0] }]', 'pool "few": A pool needs at least two'),
        ('pools = [{ name = "big", from_size = 4, green = [1, 1, 1] }]', "pools: One row needs from_size = 1"),
        ('pools = [{ name = "odd", from_size = 1, green = [1, -1, 1] }]', 'pool "odd", green 2'),
        ('elements = [{ name = "walkers", people = 1 }]', 'element "walkers", price: This is missing.'),
        ('field_armies = [{ from_tech = 0, infantry = "orcs", armor = "light armor" }]', 'no element "orcs"'),
        ('abilities = [{ roll = "1-100", name = "Calm", cost = 2, effect = "peacekeeper" }]', "must cost 1"),
        (tables.standard_text().replace('roll = 3, name = "ruins"', 'roll = 2, name = "ruins"'), '"military", kinds'),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_table_is_refused_by_name(text, message):
    with pytest.raises(Refusal) as refusal:
        upload(text)
    assert message in str(refusal.value)
