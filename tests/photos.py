"""Pictures to attach, and telling them apart once the bot has drawn them again."""

import io

from PIL import Image, ImageColor

from tests.table import files

_COLOURS = {ImageColor.getrgb(name): name for name in ("red", "green", "blue", "white", "black", "yellow")}


def picture(colour="red", size=(40, 30), how="PNG", **options):
    Image.new("RGB", size, colour).save(written := io.BytesIO(), how, **options)
    return written.getvalue()


async def colours(messages):
    """The colour of each small picture in the messages."""
    found = [(name, data) for message in messages for name, data in (await files(message)).items()]
    images = [Image.open(io.BytesIO(data)) for name, data in found if name.endswith(".png")]
    return [_COLOURS[image.getpixel((0, 0))] for image in images if image.size == (40, 30)]
