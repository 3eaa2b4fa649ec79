"""A server's tables as a file to edit."""

import tomlkit

from bot.rules.tables import Tables, house_rows, standard_text


def as_toml(tables: Tables) -> str:
    """The standard file, comments and all, with the server's own rows in place of those that it replaced."""
    document = tomlkit.parse(standard_text())
    for name, rows in house_rows(tables).items():
        if isinstance(document[name], tomlkit.items.AoT):
            document[name] = rows
            continue
        lines = tomlkit.array()
        for row in rows:
            line = tomlkit.inline_table()
            line.update(row)
            lines.append(line)
        document[name] = lines.multiline(multiline=True)
    return tomlkit.dumps(document)
