"""How reports tell of regions, allies, neutral points, the score and the accounts."""

from tests.rules.builder import point, side, unit, war_of
from tests.rules.test_fog import VALLEY, valley
from tests.rules.test_wider_war import HOLDS, WINS, rich, row


def in_the_open(**changes):
    text = VALLEY.replace("fog = true", "")
    for key, value in changes.items():
        text = f"{key} = {value}\n" + text.replace(f"\n{key} =", "\n#")
    return valley(text)


def test_moves_and_retreats_name_their_regions():
    assert "Reds moved from West to Middle." in row().orders(red="Reds move Middle").resolve().report
    assert "Reds fell back to West." in row().orders(red="Reds attack Mill").resolve(**HOLDS).report
    stranded = row([unit("Reds", at="Middle")]).orders(red="Reds recover", blue="Blues attack Ford").resolve(**WINS)
    assert "Reds withdrew to West, with no friendly point left in Middle." in stranded.report


def test_a_reserve_that_could_not_come_is_explained():
    game = row().orders(blue="Blues attack Ford").resolve(**HOLDS)
    assert "Reds covered only West, and so could not help at Ford." in game.report


def test_allies_in_a_battle_are_named_with_their_sides():
    game = in_the_open().orders(blue="Guards attack Tower", teal="Sailors attack Tower").resolve(**WINS)
    assert "Blue's Guards with Teal's Sailors v Pickets with the garrison" in game.report
    assert "Blue brought the most strength, and so gets the point." in game.report
    assert "West won" in game.report
    helped = in_the_open().orders(red="Pickets attack Wall", teal="Sailors reserve Wall").resolve(**HOLDS)
    assert "reinforced by Scouts with Teal's Sailors" in helped.report


def test_a_neutral_garrison_is_no_side():
    game = row(points=[point("Shrine", region="Middle")]).orders(red="Reds attack Shrine").resolve(**HOLDS)
    assert game.report.startswith("Neutral Shrine holds out\n")
    assert "Red's Reds v the neutral garrison" in game.report
    assert "The neutral garrison won" in game.report


def test_the_score_and_its_change_are_told_each_turn():
    game = row(score_to_win=20).resolve().orders(red="Reds attack Mill").resolve(**WINS)
    assert "Score: Red 9 (+6), Blue 3 (+0). It takes 20 to win." in game.report


def test_a_team_wins_together_by_reaching_the_score():
    assert in_the_open(score_to_win=4).orders(blue="Guards attack Tower").resolve(**WINS).report.splitlines()[:3] == [
        "West wins the war",
        "The score to win, 4, is reached. Score: West 4, East 0, Gold 1.",
        "Blue and Teal win together.",
    ]


def test_the_accounts_follow_a_build_until_it_musters():
    game = rich().orders(red="build 2 light infantry at Ford", blue="Blues attack Ford").resolve(**WINS)
    assert "Red has 379 RP: income 0, upkeep 1, spent 120." in game.report
    assert "Began 2 light infantry at Ford, for 120 RP. It takes 2 turns." in game.report
    assert "has fallen, so the work goes on at Camp, a turn late." in game.report
    assert "New unit: build 2 light infantry at Ford" in game.report
    assert "U3 1st Red Detachment mustered at Camp." in game.resolve().resolve().report


def test_the_accounts_tell_of_refits_and_of_units_that_went_unpaid():
    game = rich()
    hurt = game.with_unit("Reds", elements=game.unit("Reds").elements[:1]).resolve()
    assert "Reds refitted with 1 light infantry, for 60 RP." in hurt.report
    broke = rich(0, [unit("Dear", "6 heavy armor")]).with_point("Ford", income=0).resolve()
    assert "Dear went unpaid, and lost readiness." in broke.report


def test_a_war_with_none_of_it_hears_of_none():
    report = war_of(side("Red", ["Reds"], ["Camp"]), side("Blue", ["Blues"], ["Keep"])).resolve().report
    assert report.splitlines()[:2] == ["All quiet", "Red"]
