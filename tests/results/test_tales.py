"""A result from the table can carry a photo and a few lines for the chronicle."""

from tests.exports import export
from tests.photos import colours, picture
from tests.results.test_results import at_the_table


async def test_only_the_tale_of_a_result_that_counts_reaches_the_chronicle(table):
    await at_the_table(table)
    result = {"battle": "saltmarsh", "winner": "crown"}
    await table.alice.slash("turn result", **result, story="A zebra fled", photo=("a.png", picture("blue")))
    await table.alice.press(table.posts(), "Withdraw")
    await table.alice.slash("turn result", **result, story="The otters charged", photo=("b.png", picture()))
    assert await colours(table.posts()[-1:]) == ["red"]
    await table.bob.press(table.posts(), "Confirm")
    await table.mod.slash("turn resolve", force=True)
    page = (await export(table))["chronicle.html"]
    assert b"otters charged" in page and b"zebra" not in page and page.count(b"An attached picture") == 1
