"""A server's tables as a file to edit."""

import tomlkit

from bot.rules.files import one_row_a_line
from bot.rules.tables import Tables, house_rows, read_upload, standard_text, with_rows


def as_toml(tables: Tables) -> str:
    """Return the standard file, comments and all, with the server's own rows in place of those that it replaced."""
    document = tomlkit.parse(standard_text())
    for name, rows in house_rows(tables).items():
        document[name] = rows if isinstance(document[name], tomlkit.items.AoT) else one_row_a_line(rows)
    return tomlkit.dumps(document)


def read_over(tables: Tables, text: str) -> Tables:
    """Replace each table that an uploaded file has."""
    return with_rows(tables, read_upload(text))
