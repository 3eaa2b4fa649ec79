"""What must hold after any run: Discord's view of it, set against the database and the log."""

import re
from collections import Counter

from bot.rules.dice.stream import commitment
from tests.crash.rig import NOT_STORED, TOKEN, briefed_turn, receipted_turn, turn_of
from tests.crash.stand_in import NONCE_WINDOW

_WINDOWS = """SELECT turn, phase, seed, (SELECT count(*) FROM record WHERE window_id = windows.id AND type = 'window')
    FROM windows JOIN campaigns ON campaigns.id = campaign_id WHERE channel_id = ? ORDER BY windows.id"""
_STORED = """SELECT source_id, turn, text FROM submissions JOIN windows ON windows.id = window_id
    WHERE user_id = ? ORDER BY source_id"""


def audit(rig):
    """Call it once the bot has settled. Returns counts of what it checked."""
    tally = Counter({"repeats dropped by nonce": rig.discord.repeats_dropped})
    assert rig.store.is_sound()
    posts = {channel: _without_repeats(rig.discord.posts(channel), tally) for channel in list(rig.discord.channels)}
    for channel in {player.channel for player in rig.players}:
        windows = rig.query(_WINDOWS, channel)
        logs = _check_turns(windows, posts[channel])
        tally["turns resolved"] += len(logs)
        for player in rig.players:
            if player.channel == channel:
                assert list(filter(None, map(briefed_turn, posts[player.user]))) == [turn for turn, *_ in windows]
                _check_orders(rig, player, logs, tally)
    check_log(rig)
    return tally


def _without_repeats(posts, tally):
    first, last = {}, {}
    for post in posts:
        if earlier := last.get(post.nonce):
            assert post.at - earlier.at >= NONCE_WINDOW and post.content == earlier.content
            tally["repeats outside the nonce window"] += 1
        first.setdefault(post.nonce, post)
        last[post.nonce] = post
    return list(first.values())


def _check_turns(windows, posts):
    """Each turn was opened once, and resolved and reported once with the seed it promised. Returns their logs."""
    *past, (last_turn, phase, _, _) = windows
    assert phase == "OPEN"
    assert [(turn, phase, entries) for turn, phase, _, entries in past] == [
        (turn, "RESOLVED", 1) for turn in range(1, last_turn)
    ]
    openings = [post for post in posts if turn_of(post, r"(?s)(?:.*\n)?## Turn (\d+) is open")]
    reports = [post for post in posts if turn_of(post, r"## Turn (\d+):")]
    assert (len(openings), len(reports)) == (len(windows), len(past))
    for (_, _, seed, _), opening in zip(windows, openings, strict=True):
        assert commitment(seed) in opening.content
    for (_, _, seed, _), report in zip(past, reports, strict=True):
        assert seed.hex() in report.content
    return {turn: report.attached for turn, report in enumerate(reports, 1)}


def _check_orders(rig, player, logs, tally):
    """Every DM has one answer, and what was stored and played is exactly what got a receipt."""
    answered = list(zip(player.sent, player.answers(), strict=True))
    receipted = [(dm.id, receipted_turn(answer), dm.content) for dm, answer in answered if receipted_turn(answer)]
    assert rig.query(_STORED, player.user) == receipted
    standing = {(turn, text.split()[0]): text.splitlines()[0] for _, turn, text in receipted}
    for (turn, _), order in standing.items():
        assert turn not in logs or order in logs[turn]
    for dm, answer in answered:
        assert answer.id > dm.id and NOT_STORED not in answer.content
        assert receipted_turn(answer) or rig.query("SELECT held FROM direct_messages WHERE id = ?", dm.id) == [(1,)]
    tally["DMs answered"] += len(answered)
    tally["orders with a receipt"] += len(receipted)


def check_log(rig):
    log = rig.log.decode()
    assert log and TOKEN not in log
    assert not re.search(r"U\d reserve|(North|South) (Foot|Band|Gate|Keep)", log)
    for (seed,) in rig.query("SELECT seed FROM windows"):
        assert seed.hex()[:16] not in log and repr(seed)[2:18] not in log
