"""A notice can wait in the outbox across an upgrade, and across an erasure."""

import re

import pytest

import bot.client  # noqa: F401
from bot.services.core.notices import NOBODY, CampaignRef, Fields, Notice, Said, SideStatus

# A tag is stored with each waiting post. To drop one, a migration must first rewrite or delete those posts.
RELEASED_TAGS = """
    Board Briefing ChannelTrouble CutOff Departed Edited EmptySides Fielded Held Help ImportPosted JoinRequest Joined
    Lobby ModeratorsTurn Moved NewDeadline Opening Receipt Reminder ReplayWaiting Report Rolled Ruling RulingDue Said
    SettingsShown Standing Status TurnFailed WarOver
"""
NOT_PEOPLE = re.compile(
    r"(\w+_)?(?<!user_)id|turns?|step|number|revision|window|pages?|parts|unit|roll|result|words|not_replayed|version"
    r"|campaigns|messages|rolls|armies|draws|beside|waiting|readers|size|letters|files|drafts"
)


def parts_of(model):
    yield model
    for part in Fields.__subclasses__():
        if any(re.search(rf"\b{part.__name__}\b", str(field.annotation)) for field in model.model_fields.values()):
            yield from parts_of(part)


def test_every_released_tag_still_loads():
    assert set(RELEASED_TAGS.split()) <= Notice.by_tag.keys()


def test_two_notices_cannot_share_a_tag():
    with pytest.raises(TypeError, match="Said"):

        class Shouted(Notice, tag="Said"):
            pass


def test_a_number_in_a_notice_is_marked_as_personal_or_known_not_to_be():
    unmarked = {
        f"{part.__name__}.{name}"
        for notice in Notice.by_tag.values()
        for part in parts_of(notice)
        for name, field in part.model_fields.items()
        if re.search(r"\bint\b", str(field.annotation)) and not field.metadata and not NOT_PEOPLE.fullmatch(name)
    }
    assert unmarked == set()


def test_an_erasure_reaches_the_marked_fields_and_no_others():
    assert SideStatus(name="Crown", players=(7, 8)).without(7, ()).players == (8,)
    assert CampaignRef(id=7, name="Kessar", channel_id=7).without(7, ()).id == 7 != NOBODY
    assert Said(text="left.", about=7, ping=(7,)).without(7, ()) == Said(text="Someone left.")
