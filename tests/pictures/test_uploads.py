"""Pictures as phones and paint programs save them."""

import io

import pytest
from PIL import Image

from bot.rules.errors import Refusal
from bot.rules.record.steps import finish
from bot.uploads import Redrawing
from tests.photos import picture


def test_a_phone_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x8825] = 6, {1: "N", 27: "zebra"}
    photo = picture(size=(4032, 3024), how="JPEG", exif=exif, comment="zebra", xmp=b"zebra")
    kept = finish(Redrawing("../IMG 1.JPG", photo).run())
    image = Image.open(io.BytesIO(kept.data))
    assert (kept.name, image.size, dict(image.getexif())) == ("IMG_1.jpg", (1512, 2016), {})
    assert b"zebra" in photo and b"zebra" not in kept.data + kept.small


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\0\0\0\x18ftypheic", "HEIC"), (picture()[:50], "damaged"), (picture(size=(20_001, 1))[:60], "too large")],
    ids=["HEIC", "cut short", "only the header of a wide one"],
)
def test_a_picture_that_cannot_be_taken_says_why(data, cause):
    with pytest.raises(Refusal, match=cause):
        finish(Redrawing("a.png", data).run())


def test_a_picture_with_faulty_metadata_is_kept():
    kept = finish(Redrawing("a.png", picture(exif=b"junk")).run())
    assert Image.open(io.BytesIO(kept.data)).getpixel((0, 0)) == (255, 0, 0)
