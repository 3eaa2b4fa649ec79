"""Taking the files that come with a command or a form."""

from typing import Any, cast

from discord import Attachment, Interaction

from bot.jobs.intake import fetch
from bot.rules.errors import Refusal
from bot.rules.kind import Refused
from bot.uploads import Upload
from cogs.replies import services_of


def attached(interaction: Interaction, box: str = "files") -> list[Attachment]:
    """Return the files that were put in one of a form's boxes."""
    data = cast(dict[str, Any], interaction.data)
    boxes = (each["component"] for each in data["components"])
    ids = next((each.get("values") or () for each in boxes if each["custom_id"] == box), ())
    # discord.py makes these only for a modal that it keeps in memory, which would not outlive a restart.
    return [Attachment(data=data["resolved"]["attachments"][str(each)], state=interaction._state) for each in ids]


async def text_and_uploads(
    interaction: Interaction, *given: Attachment | None, reads_text: bool = True
) -> tuple[str, list[Upload]]:
    """Return the text of the text files, and the other files. If one cannot be taken, refuse them all."""
    if not (attachments := [each for each in given if each]):
        return "", []
    services, user_id = services_of(interaction), interaction.user.id
    async with services.transactions.shares.turn_of(user_id):
        read = await fetch(services.files, user_id, interaction.created_at, attachments, reads_text=reads_text)
    if refused := next((each for each in read if isinstance(each, Refused)), None):
        raise Refusal(refused.reason)
    return "\n".join(each for each in read if isinstance(each, str)), [
        each for each in read if isinstance(each, Upload)
    ]


async def uploads(interaction: Interaction, *given: Attachment | None) -> list[Upload]:
    return (await text_and_uploads(interaction, *given, reads_text=False))[1]
