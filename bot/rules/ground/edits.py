"""A moderator's changes to a war."""

from bot.rules.ground.war import War
from bot.rules.kind import Edit


def edit_choices(war: War, target: str | None) -> tuple[str, ...]:
    raise NotImplementedError


def apply_edit(war: War, edit: Edit) -> tuple[War, str]:
    raise NotImplementedError
