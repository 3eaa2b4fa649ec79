"""Asking which campaign or turn a player means."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.render.core.actions import Action
from bot.render.core.markup import mentions
from bot.render.core.parts import campaign_choice
from bot.render.core.post import Button, Post, posts, render
from bot.services.orders.notices import Held, Offer, WhichCampaign


@render.register
def held(notice: Held) -> list[Post]:
    def use(offer: Offer, label: str) -> Button:
        ids = (offer.campaign.id, offer.turn, offer.step, notice.message_id)
        return Button(label, Action.USE.id(*ids), ButtonStyle.primary)

    if len(notice.offers) > 1:
        buttons = [use(offer, f"{offer.campaign.name}: {offer.side}, turn {offer.turn}") for offer in notice.offers]
        return _choice("**Not saved yet.** You play in several campaigns. Which is that for?", notice.offers, buttons)
    [offer] = notice.offers
    return posts([f"**Not saved yet.** {_why_held(offer)}"], rows=[[use(offer, f"Use for turn {offer.turn}?")]])


def _why_held(offer: Offer) -> str:
    if offer.early:
        return "Your side has nothing to order until I brief you. I have kept it."
    if offer.mid_turn:
        return (
            f"Turn {offer.turn - 1} is not over, and your side has nothing more to order in it. "
            f"I have kept that, in case you want it for turn {offer.turn}."
        )
    if offer.step:
        return f"Turn {offer.turn}'s first orders had closed when that reached me. I have kept it."
    if offer.turn == 1:
        return "You sent that before the campaign started. I have kept it."
    return (
        f"Turn {offer.turn - 1} had closed when that reached me, and you had no briefing for "
        f"turn {offer.turn}. I have kept it, in case you want it for turn {offer.turn}."
    )


@render.register
def which_campaign(notice: WhichCampaign) -> list[Post]:
    buttons = [
        Button(f"{offer.campaign.name}: {offer.side}", Action.PANEL.id(offer.campaign.id), ButtonStyle.primary)
        for offer in notice.offers
    ]
    return _choice("You play in several campaigns. Which one?", notice.offers, buttons)


def _choice(question: str, offers: Sequence[Offer], buttons: Sequence[Button]) -> list[Post]:
    shared = [f", shared with {mentions(offer.teammates)}" * bool(offer.teammates) for offer in offers]
    lines, rows = campaign_choice(list(zip((offer.campaign for offer in offers), shared, buttons, strict=True)))
    return posts([question, *lines], footer=["-# To give one up, say `leave`."], rows=rows)
