"""Making a file fit to keep. A picture is drawn again in the worker, upright and without any of its metadata."""

import hashlib
import io
import re
import struct
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from PIL import Image, ImageOps

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.record.steps import Steps

MOST_PIXELS, MOST_PHOTO_PIXELS = 17_000_000, 65_000_000
"""A photo can have more, because an ordinary JPEG can be decoded at a fraction of its size."""
KEPT_BYTES = 3 * limits.MIB
_LONGEST_SIDE, _KEPT_SIDE, _PHOTO_SIDE, _SMALL_SIDE = 20_000, 4_096, 2_000, 900
_MOST_SCANS = 40
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_READABLE = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP", re.S)
_UNREADABLE = re.compile(rb"....ftyp(?:hei[cxms]|hev[cx]|mif1|msf1|avi[fs])|II\*\0|MM\0\*", re.S)
_PICTURE_NAME = re.compile(r"\.(?:jpe?g|png|gif|webp|hei[cf]|avif|tiff?|dng|jxl|bmp)$", re.I)


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes = field(repr=False)
    small: bytes | None = field(default=None, repr=False)
    """If it is a picture, a copy for the chronicle."""

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()[:32]


def is_picture(name: str, data: bytes = b"") -> bool:
    return bool(_PICTURE_NAME.search(name) or _READABLE.match(data) or _UNREADABLE.match(data))


def plain_name(name: str, suffix: str | None = None) -> str:
    """Make a short name that can be nothing but a file's name, wherever it is written."""
    path = PurePosixPath(re.sub(r"[^\w.-]+", "_", name).strip("._") or "file")
    return path.stem[:60] + (suffix or path.suffix[:10])


@dataclass
class Redrawing:
    """The worker's job for one picture."""

    name: str
    data: bytes

    def run(self) -> Steps[Upload]:
        image, is_photo = self._decoded()
        yield
        is_exact = not is_photo and len(self.data) <= KEPT_BYTES
        kept, suffix = _saved(image, "PNG", compress_level=4) if is_exact else b"", ".png"
        image = _on_white(image)
        while not 0 < len(kept) <= KEPT_BYTES:
            yield
            kept, suffix = _saved(image, "JPEG", quality=85), ".jpg"
            image = image.reduce(2) if len(kept) > KEPT_BYTES else image
        image.thumbnail((_SMALL_SIDE, _SMALL_SIDE))
        return Upload(plain_name(self.name, suffix), kept, _saved(image, "WEBP", quality=72, method=2))

    def _decoded(self) -> tuple[Image.Image, bool]:
        if not _READABLE.match(self.data):
            raise Refusal(
                f"I cannot open {self.name}. I take pictures as JPEG, PNG, WebP or GIF, and not as HEIC or RAW. "
                "A screenshot of it will do."
            )
        try:
            image: Image.Image = Image.open(io.BytesIO(self.data), formats=_FORMATS)
            is_photo = image.format in ("JPEG", "MPO")
            self._check_header(image, is_photo)
            scale = min(1, _PHOTO_SIDE / max(image.size))
            image.draft("RGB", (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
            image.load()
            # Faulty metadata is no reason to refuse a picture, since none of it is kept.
            with suppress(SyntaxError, TypeError, ValueError, struct.error):
                ImageOps.exif_transpose(image, in_place=True)
            if image.mode == "I;16":
                image = image.point(lambda grey: grey / 256)
            mode = "RGBA" if image.has_transparency_data else "RGB"
            image = image if image.mode == mode else image.convert(mode)
            image.thumbnail((_KEPT_SIDE, _KEPT_SIDE))
        except (Refusal, MemoryError):
            raise
        except Image.DecompressionBombError:
            raise self._too_large(MOST_PIXELS) from None
        except Exception:
            # Pillow raises errors of many types for a damaged file.
            raise Refusal(f"{self.name} is damaged, so I cannot open it. A screenshot of it will do.") from None
        image.info.clear()
        return image, is_photo

    def _check_header(self, image: Image.Image, is_photo: bool) -> None:
        # A progressive JPEG is held whole while it is decoded, and each of its scans goes over all of it.
        is_progressive = bool(image.info.get("progressive"))
        most = MOST_PHOTO_PIXELS if is_photo and not is_progressive else MOST_PIXELS
        if image.width * image.height > most or max(image.size) > _LONGEST_SIDE:
            raise self._too_large(most)
        if is_progressive and self.data.count(b"\xff\xda") > _MOST_SCANS:
            raise Refusal(f"{self.name} would take too long to open. A screenshot of it will do.")

    def _too_large(self, most: int) -> Refusal:
        return Refusal(
            f"{self.name} is too large: the limit is {most // 10**6} megapixels, and {_LONGEST_SIDE:,} pixels a side."
        )


def _saved(image: Image.Image, how: str, **options: int) -> bytes:
    image.save(written := io.BytesIO(), how, **options)
    return written.getvalue()


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode == "RGB":
        return image
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper
