"""Storing NUL in PostgreSQL's text, which cannot hold it.

It is escaped and not dropped, because words are hashed as they were sent.
"""

from collections.abc import Callable

from sqlalchemy import Dialect, Text

# Unicode sets this character aside for a program's own use.
_ESCAPE = "\uffff"
_Processor = Callable[[str | None], str | None]


class _EscapedText(Text):
    render_bind_cast = True

    def bind_processor(self, dialect: Dialect) -> _Processor:
        return lambda text: text and text.replace(_ESCAPE, f"{_ESCAPE}1").replace("\0", f"{_ESCAPE}0")

    def result_processor(self, dialect: Dialect, coltype: object) -> _Processor:
        return lambda text: text and text.replace(f"{_ESCAPE}0", "\0").replace(f"{_ESCAPE}1", _ESCAPE)


def keep_any_text(dialect: Dialect) -> None:
    if dialect.name == "postgresql":
        dialect.colspecs = {**dialect.colspecs, Text: _EscapedText}
