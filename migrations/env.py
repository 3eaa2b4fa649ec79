"""Runs the migrations on the connection that bot.storage.migrate opened."""

from typing import Any, Literal

from alembic import context

from bot.storage.models import Base, UtcDateTime


def _render(kind: str, item: Any, _: Any) -> str | Literal[False]:
    """A migration imports none of our code, so that it keeps working as the code changes."""
    return "sa.DateTime()" if kind == "type" and isinstance(item, UtcDateTime) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
    render_item=_render,
    transactional_ddl=True,
)
context.run_migrations()
