"""A letter, its receipt, and the list of someone's letters."""

from enum import auto

from discord import ButtonStyle, ui

from bot.render.core.actions import Action, Pressable
from bot.render.core.markup import bold, escape
from bot.render.core.parts import quote_lines, stored_files
from bot.render.core.post import Button, Post, posts, render
from bot.render.core.wire import Box, form
from bot.rules.reading.addressees import To
from bot.rules.text import listed
from bot.services.letters.notices import LetterBox, LetterSent, LetterShown, ModeratorPlays, Refusing


class LetterAction(Pressable):
    LETTER_REPLY = auto()
    LETTER_TYPED = auto()
    LETTER_ANYWAY = auto()
    LETTER_SEND = auto()
    LETTER_PICK = auto()
    LETTER_DECIDE = auto()
    LETTER_REFUSE = auto()
    LETTER_PAGE = auto()


def letter_form(campaign: int, to: To, names: str, *, as_umpire: bool) -> ui.Modal:
    action = LetterAction.LETTER_TYPED.id(campaign, ".".join(map(str, to.sides)), int(to.umpire), int(as_umpire))
    text = Box("text", "Your letter", "This is not an order.", is_long=True, required=False)
    return form(f"To {names}", action, text, Box("files", "Pictures or files", files=10))


def sender_in(side: int) -> To:
    """Read whom a Reply button writes to."""
    return To(umpire=True) if side < 0 else To((side,))


def _names(names: tuple[str, ...]) -> str:
    return listed(map(bold, names))


@render.register
def letter(notice: LetterShown) -> list[Post]:
    what = {"sent": "Sent by", "holds": "Held: a letter from"}.get(notice.role, "A letter from")
    lines = [f"✉️ {what} {bold(notice.sender)} to {_names(notice.to)}", *quote_lines(notice.text)]
    footer = [*[notice.fate] * bool(notice.fate), f"-# {escape(notice.campaign.name)}, written in turn {notice.turn}"]
    footer += ["-# To answer, press Reply. A new message here is read as orders."] * (notice.role == "got")
    return posts(lines, footer=footer, rows=[_buttons(notice)], files=stored_files(notice.files))


def _buttons(notice: LetterShown) -> list[Button]:
    campaign, side = notice.campaign.id, notice.side_id
    if not notice.is_settled:
        ids = (campaign, notice.source_id, notice.number)
        return [
            Button("Pass it on", LetterAction.LETTER_DECIDE.id(*ids, "pass"), ButtonStyle.success),
            Button("Delay a turn", LetterAction.LETTER_DECIDE.id(*ids, "delay")),
            Button("Lose it", LetterAction.LETTER_DECIDE.id(*ids, "lose"), ButtonStyle.danger),
        ]
    if notice.role in ("sent", "holds"):
        return []
    answer = LetterAction.LETTER_REPLY.id(campaign, -1 if side is None else side, int(notice.role == "umpire"))
    buttons = [Button("Reply", answer, ButtonStyle.primary)]
    if notice.role == "got" and side is not None:
        buttons.append(Button("Refuse their letters", LetterAction.LETTER_REFUSE.id(campaign, side, 1)))
    return buttons


@render.register
def letter_sent(notice: LetterSent) -> list[Post]:
    lines = [f"✉️ **That was a letter, not an order.** · {escape(notice.campaign.name)}"]
    if notice.got:
        lines.append(f"It went to {_names(notice.got)}{', with what you attached' * notice.has_files}.")
    if notice.held_for:
        lines.append(f"The umpire has your letter to {_names(notice.held_for)}, and decides if and when it arrives.")
    if notice.refused:
        lines.append(f"It did not reach {_names(notice.refused)}, where your side's letters are refused.")
    if notice.closed:
        lines.append(f"-# I cannot DM {escape(listed(notice.closed))}, so it waits for them in `/letters`.")
    return posts(lines)


@render.register
def moderator_plays(notice: ModeratorPlays) -> list[Post]:
    ids = (notice.campaign.id, notice.source_id, notice.number)
    lines = [
        f"**Not sent yet.** In {escape(notice.campaign.name)}, a moderator who would read this plays "
        f"{_names(notice.sides)}. It is a letter, so it is not saved as an order.",
        *quote_lines(notice.text),
    ]
    others = Button("Only to those who do not play", LetterAction.LETTER_ANYWAY.id(*ids, ""), ButtonStyle.primary)
    anyway = Button("Send it anyway", LetterAction.LETTER_ANYWAY.id(*ids, notice.seal), ButtonStyle.danger)
    return posts(lines, rows=[[*[others] * notice.has_others, anyway, Button("Cancel", Action.CANCEL.id())]], most=1)


@render.register
def letter_box(notice: LetterBox) -> list[Post]:
    lines = [f"## Your letters in {escape(notice.campaign.name)}"]
    lines.append("-# Newest first" if notice.letters else "There are none. Write one with `/letter`.")
    if notice.refuses:
        lines.append(f"You refuse letters from {_names(notice.refuses)}. `/letters accept:` takes them again.")
    older = Button("Older letters", LetterAction.LETTER_PAGE.id(notice.campaign.id, notice.page + 1))
    more = [Post("-# There are more.", rows=[[older]])] * notice.has_more
    return [*posts(lines), *(post for each in notice.letters for post in letter(each)), *more]


@render.register
def refusing(notice: Refusing) -> list[Post]:
    if not notice.refuses:
        return posts([f"You get letters from {bold(notice.side)} again."])
    again = Button("Accept them again", LetterAction.LETTER_REFUSE.id(notice.campaign.id, notice.side_id, 0))
    return posts([f"You get no more letters from {bold(notice.side)}."], rows=[[again]])
