"""Re-encoding pictures, small."""

import threading
from io import BytesIO

from PIL import Image, ImageOps

from wapoker.language import N_
from wapoker.photos.fetch import TOO_LARGE, BadPhoto

SIDE = 96
WBMP_SIDE = 44  # the Nokia 7110 shows 96 by 44 pixels
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP")
# A JPEG is decoded at an eighth of its size, so it may be larger. One at a time bounds memory.
_MOST_PIXELS, _MOST_JPEG_PIXELS = 2_100_000, 17_000_000
_DECODING = threading.Lock()


def encode(image: Image.Image, kind: str, **options: object) -> bytes:
    out = BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def thumbnail(data: bytes) -> bytes:
    """An upright square JPEG that keeps nothing of the file but its pixels."""
    try:
        with _DECODING, Image.open(BytesIO(data), formats=_FORMATS) as image:
            most = _MOST_JPEG_PIXELS if image.format in ("JPEG", "MPO") else _MOST_PIXELS
            if image.width * image.height > most:
                raise BadPhoto(TOO_LARGE)
            image.draft("RGB", (2 * SIDE, 2 * SIDE))
            ImageOps.exif_transpose(image, in_place=True)
            eight_bit = image.point(lambda v: v / 256) if image.mode.startswith("I") else image
            square = ImageOps.fit(eight_bit.convert("RGBA"), (SIDE, SIDE), centering=(0.5, 0.35))
    except BadPhoto:
        raise
    except Image.DecompressionBombError:
        raise BadPhoto(TOO_LARGE) from None
    except Exception:  # Pillow's decoders raise errors of many kinds on a broken file
        raise BadPhoto(N_("it is not a JPEG, PNG, GIF or WebP picture")) from None
    flat = Image.new("RGB", square.size, "white")
    flat.paste(square, mask=square)
    return encode(flat, "JPEG", quality=80, optimize=True)


def wbmp(data: bytes) -> bytes:
    """One of our own pictures as a type 0 WBMP: two zeros, the width, the height, the rows."""
    with Image.open(BytesIO(data)) as image:
        grey = ImageOps.autocontrast(image.convert("L").resize((WBMP_SIDE, WBMP_SIDE)))
    return bytes([0, 0, WBMP_SIDE, WBMP_SIDE]) + grey.convert("1").tobytes()
