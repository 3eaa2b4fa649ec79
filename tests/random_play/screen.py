"""What the bot has shown, and to whom, read from the simulated Discord's own store."""

import gzip
import io
import json
import zipfile
from copy import deepcopy
from dataclasses import dataclass

from simcord.results import ResponseMessage

DANGER = 4


@dataclass(frozen=True)
class Shown:
    """One version of one message."""

    stored: object
    viewers: tuple
    content: str
    rows: list
    files: dict

    @property
    def text(self):
        """Everything in it that can be read, archives included."""
        opened = (_opened(name, data) for name, data in self.files.items())
        return "\n".join((self.content, json.dumps(self.rows), *self.files, *opened))

    @property
    def controls(self):
        parts = (part for row in self.rows for part in row["components"])
        return [Control(self, part) for part in parts if part.get("custom_id") and not part.get("disabled")]


@dataclass(frozen=True)
class Control:
    """A button or a menu, as it was when it was shown."""

    shown: Shown
    part: dict

    @property
    def action(self):
        return self.part["custom_id"].split(":")[1]

    @property
    def is_dangerous(self):
        return self.part.get("style") == DANGER

    def __str__(self):
        return f"{self.part.get('label') or self.part.get('placeholder')!r} ({self.part['custom_id']})"


def _opened(name, data):
    if name.endswith(".png"):
        return ""
    if name.endswith(".gz"):
        data = gzip.decompress(data)
    elif name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            data = b"\n".join(map(archive.read, archive.namelist()))
    return data.decode(errors="replace")


class Screen:
    def __init__(self, table, people):
        self._env, self._people = table.env, people
        self._backend = table.env.backend
        self._versions = {}
        self._by_dm_channel = {person.dm_channel.id: person for person in people}

    def news(self):
        """List each message of the bot's that is new or has changed since the last call."""
        found, ours = [], {person.id for person in self._people}
        for messages in self._backend.messages.values():
            for stored in messages.values():
                text = "\n".join((stored.content, *(embed["description"] for embed in stored.embeds)))
                version = (text, stored.components, stored.attachments)
                if stored.author_id not in ours and self._versions.get(stored.id) != version:
                    self._versions[stored.id] = version = deepcopy(version)
                    files = {each["filename"]: self._backend.cdn.get(each["url"]) for each in stored.attachments}
                    found.append(Shown(stored, self._viewers(stored), text, version[1], files))
        return found

    def _viewers(self, stored):
        owner = self._by_dm_channel.get(stored.channel_id)
        return (owner,) if owner else tuple(person for person in self._people if stored.visible_to(person.id))

    def hand(self, person, channel_id):
        return person.member.user if channel_id == person.dm_channel.id else person.member

    async def press(self, person, control, values):
        """Press it even if its message has changed since, as on a phone that has not caught up."""
        stored, custom_id = control.shown.stored, control.part["custom_id"]
        hand, message = self.hand(person, stored.channel_id), ResponseMessage(self._env, stored)
        current, stale = stored.components, deepcopy(control.shown.rows)
        stored.components = stale
        try:
            if values:
                return await hand.select(message, values, custom_id=custom_id)
            return await hand.click(message, custom_id=custom_id)
        finally:
            if stored.components is stale:
                stored.components = current

    def is_answered(self, result):
        """Say whether the bot did more than acknowledge an interaction."""
        if not result.acknowledged or not result.deferred:
            return result.acknowledged
        token = result._interaction.token
        return any(token in call.path and "callback" not in call.path for call in reversed(self._backend.http_requests))
