"""A unit at close range, and the menus for picking one."""

from bot.render.core.actions import Action
from bot.render.core.parts import view_lines
from bot.render.core.post import OPTIONS_A_MENU, ROWS, Menu, Option, Post, batched, posts, render
from bot.rules.kind import View
from bot.services.campaigns.units import CloseUp


@render.register
def close_up(notice: CloseUp) -> list[Post]:
    pages = batched([Option(title, title, note) for title, note in notice.choices], OPTIONS_A_MENU)
    menus = [
        Menu(
            f"{page[0].label.split()[0]} to {page[-1].label.split()[0]}" if pages[1:] else "Look at a unit",
            Action.UNIT.id(notice.campaign.id, number),
            page,
        )
        for number, page in enumerate(pages[:ROWS])
    ]
    lines = list(view_lines(View(notice.shown))) or ["Pick a unit, to see what it is made of."]
    footer = ["-# For one that is not listed, use `/campaign unit` with its name."] * (len(pages) > ROWS)
    return posts(lines, footer=footer, rows=menus, most=1)
