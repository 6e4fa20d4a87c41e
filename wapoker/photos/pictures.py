"""Re-encoding pictures, small."""

import threading
from io import BytesIO

from PIL import Image, ImageOps

from wapoker.language import N_
from wapoker.photos.fetch import TOO_LARGE, BadPhoto

SIDE = 96
WBMP_SIDE = 44  # the Nokia 7110 shows 96 by 44 pixels
# Pixels are capped by the memory that decoding takes, one picture at a time. Bytes a pixel:
_COSTS = {"JPEG": 6.0, "PNG": 5.0, "GIF": 5.0, "WEBP": 17.0}
_ONE_SCAN_JPEG = 0.6  # decoded straight to an eighth of its size
_MOST_MEMORY = 30_000_000
_DECODING = threading.Lock()


def encode(image: Image.Image, kind: str, **options: object) -> bytes:
    out = BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def thumbnail(data: bytes) -> bytes:
    """An upright square JPEG that keeps nothing of the file but its pixels."""
    try:
        with _DECODING, Image.open(BytesIO(data), formats=list(_COSTS)) as image:
            if image.width * image.height * _cost(image, data) > _MOST_MEMORY:
                raise BadPhoto(TOO_LARGE)
            image.draft("RGB", (2 * SIDE, 2 * SIDE))
            small = image.point(lambda v: v / 256) if image.mode.startswith("I") else image
            if min(small.size) > 4 * SIDE:  # before any conversion copies it
                small = ImageOps.cover(small, (4 * SIDE, 4 * SIDE), Image.Resampling.NEAREST)
            upright = ImageOps.exif_transpose(small).convert("RGBA")
            square = ImageOps.fit(upright, (SIDE, SIDE), centering=(0.5, 0.35))
    except BadPhoto:
        raise
    except Image.DecompressionBombError:
        raise BadPhoto(TOO_LARGE) from None
    except Exception:  # Pillow's decoders raise errors of many kinds on a broken file
        raise BadPhoto(N_("it is not a JPEG, PNG, GIF or WebP picture")) from None
    flat = Image.new("RGB", square.size, "white")
    flat.paste(square, mask=square)
    return encode(flat, "JPEG", quality=80, optimize=True)


def _cost(image: Image.Image, data: bytes) -> float:
    if image.format not in ("JPEG", "MPO"):
        return _COSTS[str(image.format)]
    # A scan of one colour alone means that there are several, all held until the last.
    several = image.info.get("progressive") or (image.mode != "L" and b"\xff\xda\x00\x08" in data)
    return _COSTS["JPEG"] if several else _ONE_SCAN_JPEG


def wbmp(data: bytes) -> bytes:
    """One of our own pictures as a type 0 WBMP: two zeros, the width, the height, the rows."""
    with Image.open(BytesIO(data)) as image:
        grey = ImageOps.autocontrast(image.convert("L").resize((WBMP_SIDE, WBMP_SIDE)))
    return bytes([0, 0, WBMP_SIDE, WBMP_SIDE]) + grey.convert("1").tobytes()
