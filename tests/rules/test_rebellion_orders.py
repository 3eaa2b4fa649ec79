"""A rebellion's orders, as people type them."""

import pytest

from bot.rules import kinds, proof
from bot.rules.battles.ships import Ships
from bot.rules.errors import Refusal
from bot.rules.kind import Edit
from bot.rules.rebellion import budget
from bot.rules.rebellion.war import GOVERNMENT, REBELS
from bot.rules.tables import standard_tables
from tests.rules.rebels import KIND, budgeting, month

AT_WAR = (
    month()
    .holding("C4", garrison=0)
    .fleet("Rim", 60, troops=20)
    .fleet("C4", 40, troops=10)
    .fleet("Rim", 30)
    .pickets(2)
    .strike_fleet("C1", 50)
)


def reads(scene, text, side=REBELS):
    reading = scene.read(text, side)
    assert not reading.refused, reading.refused
    return proof.orders_text(reading.orders)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(
            (typed, "F1 attack C2")
            for typed in (
                "F1 attack C2",
                "f1 atk c2",
                "F 1: attack C 2.",
                "1st Fleet attacks Vesper",
                "the first fleet will attack vesper!",
                "fleet 1 takes vesp",
                "• **F1** — attack Vesper (C2)",
                "||F1 attack C2||",
                "1. F1 attack C2",
                "attack Vesper with F1",
                "send F1 to attack C2",
                "F1 move to C2 and attack",
                "F1 attack C2 with 60 ships",
                "F1 attack C2 through",
                "`F1` 1st Fleet: attack Vesper (C2)",
                "ＦＩＲＳＴ ＦＬＥＥＴ attack Vésper",
            )
        ),
        ("F1 and F3 attack Nadir", "F1 attack C3; F3 attack C3"),
        ("F1-F3 hold", "F1 hold; F2 hold; F3 hold"),
        ("F1 attack C2, F2 hold, F3 to the edge", "F1 attack C2; F2 hold; F3 move Edge"),
        ("F1 attack C2 F2 attack C3", "F1 attack C2; F2 attack C3"),
        ("F1 attack C2; rest hold", "F1 attack C2; F2 hold; F3 hold"),
        ("all fleets besiege Sable", "F1 besiege D4; F2 besiege D4; F3 besiege D4"),
        ("F1 -> far reach", "F1 move C4"),
        ("F1 defend C4", "F1 move C4"),
        ("F2 defend C4", "F2 hold"),
        ("F2 hold at Far Reach (C4)", "F2 hold"),
        ("F2 move from C4 to the Rim", "F2 move Rim"),
        ("F2 land", "F2 land C4"),
        ("F1 land troops on Vesper", "F1 land C2"),
        ("F1 attack C2 and land", "F1 land C2"),
        ("F1 lay siege to Vesper", "F1 besiege C2"),
        ("F1 threaten to bombard Vesper", "F1 threaten C2"),
        ("F1 attack Crossway, cutting through", "F1 attack C1 through"),
        ("F1 split 25", "F1>Rim split 25 hold Rim"),
        ("F1 split half", "F1>Rim split 30 hold Rim"),
        ("F1 split in half", "F1>Rim split 30 hold Rim"),
        ("F1 split 25 attack C2", "F1>C2 split 25 attack C2"),
        ("F1 splits off 25 ships to attack Vesper (C2)", "F1>C2 split 25 attack C2"),
        ("split 25 ships from F1 to C4", "F1>C4 split 25 move C4"),
        ("F1 attack C2 with 25 ships", "F1>C2 split 25 attack C2"),
        ("F3 merge into F1", "F3 merge F1"),
        ("F1 merge into F3", "F1 merge F3"),
        ("F1 join F3", "F1 merge F3"),
        ("merge F3 with F1", "F3 merge F1"),
        ("F2 and F3 merge into F1, F1 attack C2", "F1 attack C2; F2 merge F1; F3 merge F1"),
        ("merge F1, F2 and F3", "F2 merge F1; F3 merge F1"),
        ("merge F1 and F2 into F3", "F1 merge F3; F2 merge F3"),
        ("F1 and F3 merge and attack C2", "F1 attack C2; F3 merge F1"),
        ("F3 attack C2\nF1 merge F3", "F1 merge F3; F3 attack C2"),
        ("F3 merge into F1, F1 attack C2", "F1 attack C2; F3 merge F1"),
        *((typed, "F1 attack C2") for typed in ("all of F1 attack C2", "attack C2 with all ships of F1")),
        *((typed, "F1 attack C2") for typed in ("F1 attack C2 with all ships", "F1 take C2 and leave a garrison")),
        ("F1 everything to C4", "F1 move C4"),
        ("all at C4 hold", "F2 hold"),
        ("all from the Rim attack B1", "F1 attack B1; F3 attack B1"),
        ("F2 at C4 attack C2", "F2 attack C2"),
        ("F1 attack C2 with F3", "F1 attack C2; F3 attack C2"),
        ("fleets 1 and 3 attack C2", "F1 attack C2; F3 attack C2"),
        ("F1 to F3 attack C2", "F1 attack C2; F2 attack C2; F3 attack C2"),
        ("merge F1 to F3", "F1 merge F3"),
        ("F1 - 25 ships attack C2", "F1>C2 split 25 attack C2"),
        ("F1 leave 10 ships behind and attack C2", "F1 attack C2; F1>Rim split 10 hold Rim"),
        ("F1 split in two", "F1>Rim split 30 hold Rim"),
        ("F1 besiege C2 and land", "F1 land C2"),
        ("F2 leave a garrison", "F2 land C4"),
        ("F1 stay put", "F1 hold"),
        ("F1 attack G1 through", "F1 attack C1 through"),
        *((f"F1 {typed}", "F1>pickets picket 2") for typed in ("- 2 pickets", "detach 2 pickets", "send 2 pickets")),
        ("F1 split 10 ships for pickets", "F1>pickets picket 2"),
        *((f"F1 {typed}", "F1>pickets recall 2") for typed in ("recall all pickets", "recall pickets", "recall all")),
        ("F1 withdraw a picket", "F1>pickets recall 1"),
        ("F1 picket", "F1>pickets picket 1"),
        ("F1 post two pickets", "F1>pickets picket 2"),
        ("F1 posts 2 pickets", "F1>pickets picket 2"),
        ("F1 picket 15 ships", "F1>pickets picket 3"),
        ("F1 attack C2 and picket 2", "F1 attack C2; F1>pickets picket 2"),
        ("F1 recall 2 pickets", "F1>pickets recall 2"),
        ("hold to the end", "directives set ask hold crew straight"),
        ("Don’t ask for surrender", "directives set crew straight"),
        ("directives: ask off, hold on, no command crew", "directives set hold straight"),
        ("sweep the base", "directives set ask crew"),
        ("go straight for the control centre", "directives set ask crew straight"),
    ],
)
def test_orders_read_as_meant(typed, meant):
    assert reads(AT_WAR, typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("F1 attack Vespr", "Did you mean Vesper (C2)?"),
        ("F1 atack C2", "Did you mean attack?"),
        ("F9 attack C2", "You have no fleet F9."),
        ("G1 hold", "You have no fleet G1."),
        ("G7 hold", "You have no fleet G7."),
        ("F1 attack G7", "An order goes to a place"),
        ("F1 split 25 attack C2, rest attack D4", "The rest of that fleet, or every fleet"),
        ("F1 attack C2 with half, the rest attack D4", "The rest of that fleet, or every fleet"),
        ("F1 split 10 for pickets", "ships or of pickets?"),
        ("F1 attack C2 and return", "Say where F1 should move."),
        ("F1 rest", "Name just the fleet."),
        ("F1 attack C2, 10 ships stay", "an order of their own"),
        ("First, F3 attack C2", 'I did not understand "first"'),
        ("F2 at C4 retreat", "Say where F2 should move."),
        ("F1 at C4 attack C2", "F1 is not at Far Reach (C4)."),
        ("recall F3", "To bring a fleet back, say move."),
        ("F1 post pickets", "Give a number of pickets"),
        ("F3 picket 6", "at least one ship"),
        ("F1 attack C2, hold to the end", "They bind every fleet"),
        ("F1 attack C5", "There is no region C5."),
        ("attack C2", "Say which fleet"),
        ("F1 C2", "Say what F1 should do"),
        ("F1 attack", "Say where F1 should attack."),
        ("F1 move C2", "The enemy holds Vesper (C2)."),
        ("F1 attack C4", "There is no enemy to attack"),
        ("F1 attack C2 and C3", "one place in a month"),
        ("F1 attack C2 then attack C3", "only one order a month"),
        ("~F1 attack C2~", "struck out"),
        ("F1 attack C1", 'add "through"'),
        ("F1 attack C1 via D4", "takes the shortest way"),
        ("F1 split 60", "must leave it at least one"),
        ("F1 split 50%", "not a percentage"),
        ("F1 split into 3", "Give one number"),
        ("F1 split 2 fleets", "Say how many ships"),
        ("F1 split -5", "from 0 up"),
        ("F1 split 25 and attack C2", "Which part does that?"),
        ("F1 attack C2 30", "Say how many ships"),
        ("F1 land 10 troops on C2", "a landing takes all of them"),
        ("F1 picket 13", "F1 has 60"),
        ("F1 picket 7 ships", "5 ships each"),
        ("F1 recall 3", "You have 2 pickets out."),
        ("F1 merge", "Name just the fleets"),
        ("merge F1, F2, F3, F4 attack C2", "more than one way"),
        ("directives: be nice", 'I did not understand "nice"'),
        ("ships 100", "Say which fleet"),
    ],
)
def test_a_refusal_names_its_cause_and_costs_the_other_lines_nothing(typed, cause):
    reading = AT_WAR.read(f"{typed}\nF2 move Rim")
    assert cause in reading.refused[0].reason
    assert proof.orders_text(reading.orders) == "F2 move Rim"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("do not send a command crew and go straight", "cover both?"),
        ("F1 attack C2 if it is weak", 'cannot have "if"'),
        ("F1 attack C2?", "looks like a question"),
        ("we might surrender", "looks like a question or a doubt"),
        ("F1 do not attack C2", "no such order"),
        ("withdraw", "To give up the war, say surrender."),
    ],
)
def test_a_line_that_could_qualify_the_others_holds_them(typed, cause):
    reading = AT_WAR.read(f"{typed}\nF2 move Rim")
    assert cause in reading.refused[0].reason
    assert (reading.orders, proof.orders_text(reading.held)) == ({}, "F2 move Rim")


def test_sending_a_split_again_does_not_split_twice_and_zero_takes_it_back():
    scene = AT_WAR.order("F1 split 25 attack C2\nF1 split 25 attack C3").order("F1 split 25 attack C2")
    assert len(scene.orders[REBELS]) == 2
    assert "too few" in scene.read("F1 split 10").refused[0].reason
    assert len(scene.play("F1 split 0").war.fleets_of(REBELS)) == 3


def test_a_split_takes_its_share_of_troops_and_a_merge_follows_the_other_fleet():
    after = AT_WAR.play("F1 split 15 move C4\nF3 merge into F1\nF1 move Edge\nF2 picket 2", "G1 hold")
    assert (after["F4"].at, after["F4"].ships, after["F4"].army.size) == ("C4", Ships(light=15), 5)
    assert (after["F1"].at, after["F1"].army.size, "F3" in after.war.fleets) == ("Edge", 15, False)
    assert (after["F2"].ships.count, after.war.picket_ships) == (30, 20)


def test_fleets_that_merge_into_each_other_lose_no_ship():
    after = AT_WAR.play("F1 merge into F2\nF2 merge into F3\nF3 merge into F1", "G1 hold")
    assert [fleet.ships.count for fleet in after.war.fleets_of(REBELS)] == [130]


def test_a_merge_is_no_short_cut_round_the_edge():
    assert "cannot reach" in AT_WAR.fleet("Edge", 10).read("F1 merge into F4").refused[0].reason


def test_nor_do_merges_or_pickets_take_ships_further_than_they_could_sail():
    scene = AT_WAR.region("B1", orbit=REBELS, guard=Ships()).fleet("B1", 1).fleet("A1", 1)
    assert "F1 cannot reach Halcyon (A2) with F4" in scene.read("F1 merge into F4\nF4 attack A2").remarks[0]
    assert scene.play("F1 merge into F4\nF4 attack A2")["F1"].at == "Rim"
    assert "only to a fleet at the Rim or in a rebel region" in scene.read("F5 recall 1").refused[0].reason


def test_a_recall_brings_back_what_is_left_of_a_broken_picket():
    assert AT_WAR.change(picket_ships=9).play("F1 recall 1", "G1 hold")["F1"].ships.count == 69


def test_a_receipt_warns_of_an_open_end_a_lost_net_and_a_lost_peace():
    assert AT_WAR.read("F2 move Rim").remarks == [
        "Unless the border moves, these orders leave it open at Far Reach (C4). The Government comes round an open end "
        "and retakes up to 2 colonies next month, if it is still open. Keep 25 ships there, or post 1 more picket.",
        "Unless the border moves, these orders bring your net down: it would need 10 ships at C4.",
    ]
    assert "you lose the peace" in AT_WAR.fleet("Edge", 10).read("F4 attack the capital").remarks[0]


def test_a_receipt_says_what_a_siege_of_the_capital_lacks():
    assert AT_WAR.fleet("Edge", 90).read("F4 besiege A1\nF1 attack C2").remarks == [
        "To tie the Government down, the blockade of the capital needs 10 more ships there, and a siege or an attack "
        "by 25 ships in B and D.",
        "Next month, fleets at the capital can reach only A2, A3 or the Edge, unless they cut through. "
        "They cannot help elsewhere.",
    ]


def test_landing_and_threatening_count_every_fleet_that_gets_there():
    assert "no troops reach Vesper" in AT_WAR.read("F3 land C2").remarks[0]
    assert not AT_WAR.read("F3 land C2\nF1 merge into F3").remarks
    assert "A threat takes 25 ships" in AT_WAR.read("F1 split 20 threaten C2").remarks[0]
    assert not AT_WAR.read("F1 split 20 threaten C2\nF3 split 20 threaten C2").remarks


def test_a_pinned_government_is_told_that_its_strike_cannot_set_out():
    pinned = AT_WAR.fleet("A1", 100).change(pinned=True).strike_fleet("C2", 50)
    assert "only an attack on the blockade" in pinned.read("G2 attack C4", GOVERNMENT).remarks[0]
    assert not pinned.read("G2 attack A1", GOVERNMENT).remarks
    assert "A1" in [row.code for row in KIND.briefing(pinned.war, GOVERNMENT).sections[2].rows]


def test_the_government_orders_its_strike_fleets_in_the_same_words():
    assert reads(AT_WAR, "1st strike fleet move to Vesper\nG1 split 10", GOVERNMENT) == (
        "G1 move C2; G1>C1 split 10 hold C1"
    )
    refused = AT_WAR.read("G1 move Rim\nG1 picket\nhold to the end", GOVERNMENT).refused
    assert [each.reason.split()[:3] for each in refused] == [
        ["The", "Government's", "fleets"],
        ["Only", "the", "rebels"],
        ["Only", "the", "rebels"],
    ]


def test_same_keeps_up_a_siege_and_holds_a_colony_that_has_fallen():
    earlier = AT_WAR.order("F1 besiege C2\nF1 picket 1\nF2 move Rim").orders[REBELS]
    besieging = AT_WAR.play("F1 besiege C2\nF3 merge into F1", "G1 move A1")
    assert proof.orders_text(KIND.repeat(besieging.war, REBELS, earlier).orders) == "F1 besiege C2; F2 move Rim"
    fallen = besieging.wait(4, government="all hold")
    assert proof.orders_text(KIND.repeat(fallen.war, REBELS, earlier).orders) == "F1 hold; F2 move Rim"


# The budget


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ships 100", "ships buy 100"),
        ("Buy 100 light cruisers", "ships buy 100"),
        ("training: 3, tech level 9 and stealth", "stealth buy 1; tech buy 9; training buy 3"),
        ("no spies; comms off", "comms buy 0; spies buy 0"),
        ("1,000 spare crews", "crews buy 1000"),
        ("drop spies", "spies buy 0"),
        ("ships 300 troops 80", "ships buy 300; troops buy 80"),
        ("no spies and no comms", "comms buy 0; spies buy 0"),
        ("ships 100\nships rest", "ships buy 0"),
        ("troops x80", "troops buy 80"),
        ("`crews` Spare crews: 100", "crews buy 100"),
        ("ships 400\ntraining 0\ncrews 0\nno troops", "crews buy 0; ships buy 400; training buy 0; troops buy 0"),
    ],
)
def test_purchases_read_as_meant(typed, meant):
    assert reads(budgeting(), typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("ships 400", "700 points over budget"),
        ("ships 10", "from 25"),
        ("tech 2", "from 8 to 10"),
        ("training", "Give one number"),
        ("trainign 3", "Did you mean training?"),
        ("no ships", "at least 25"),
        ("+20 troops", "without a plus sign"),
        ("no spies and comms", "Say yes or no for each"),
        ("crews -5", "from 0 up"),
        ("F1 attack C4", "once the budget is spent"),
        ("surrender", "The war has not begun."),
    ],
)
def test_a_refused_purchase_names_its_cause(typed, cause):
    reading = budgeting().read(typed)
    assert (cause in reading.refused[0].reason, reading.orders) == (True, {})


def test_what_is_left_of_the_budget_buys_ships():
    assert budgeting().read("stealth").remarks == [
        "As it stands, you begin the war with 290 ships: 5 fleets of about 58, with an army of 40 each."
    ]
    war = budgeting().play("stealth").war
    assert (war.ships_at(REBELS, "Rim"), war.outfit.stealth, war.month) == (290, True, 1)
    assert sum(fleet.army.size for fleet in war.fleets.values()) == 200


def test_two_players_who_overspend_between_them_get_no_more_than_the_budget():
    orders = {item: budget.purchase(item, each.most) for item, each in budget.ITEMS.items()}
    for points in (1_000, 5_000, 20_000):
        assert points - 10 < budget.cost(budget.bought(points, orders)) <= points
        assert budget.cost(budget.wanted(points, {})) <= points


# Scenarios and edits


def test_a_scenario_can_rename_everything():
    text = 'kind = "Rebellion"\nsides = ["Free Worlds", "Empire"]\n[colonies]\nc4 = "Hold Fast"\n'
    kind, war = kinds.set_up(text, standard_tables())
    scene = month(regions=war.regions).fleet("Rim", 30)
    assert kind.situation(war).sides == ("Free Worlds", "Empire")
    assert reads(scene, "F1 attack hold fast") == "F1 attack C4"
    assert reads(scene, "F1 attack Colony C3") == "F1 attack C3"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("budget = 5", "budget: This should be greater than or equal to 1000."),
        ("budgte = 5000", "Did you mean budget?"),
        ('sides = ["Rebels"]', "sides: This needs at least 2."),
        ('colonies = { E1 = "Eden" }', 'There is no region "E1"'),
        ('colonies = { A1 = "Eden", A2 = "eden" }', "are named"),
        ('colonies = { A2 = "The Capital" }', "would be read as part of an order"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_cause(lines, cause):
    with pytest.raises(Refusal) as refusal:
        kinds.set_up(f'kind = "rebellion"\n{lines}', standard_tables())
    assert cause in str(refusal.value)


def test_a_moderator_can_add_or_cancel_a_modifier():
    change = KIND.edit(AT_WAR.war, Edit("Government", "modifier", "-4"))
    assert change.sentence == "Government: the modifier to every roll to hit was +0, and is now -4."
    assert sum(value for _, value in change.state.fleet_modifiers(GOVERNMENT)) == 0


def test_an_edit_cannot_find_a_fleet_that_the_net_hides():
    blind = AT_WAR.pickets(0).war

    def refusal(code):
        with pytest.raises(Refusal) as refused:
            KIND.address(KIND.known(blind, None), Edit(code, "ships", "1"))
        return str(refused.value).replace(code, "")

    assert refusal("G1") == refusal("G2")
    assert KIND.edit(AT_WAR.war, Edit("G1", "ships", "1")).state.fleets["G1"].ships.count == 1
