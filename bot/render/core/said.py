"""The message for a `Said`: a sentence or two about someone, or a refusal."""

from bot.render.core.markup import escape, mentions
from bot.render.core.post import Post, posts, render
from bot.services.core.notices import Said


@render.register
def said(notice: Said) -> list[Post]:
    who = f"{mentions([notice.about])} " if notice.about else ""
    others = mentions(user for user in notice.ping if user != notice.about)
    return posts([f"{'❌ ' if notice.refusal else ''}{who}{escape(notice.text)}", others], ping=notice.ping)
