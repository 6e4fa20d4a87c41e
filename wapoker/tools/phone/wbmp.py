"""WBMP pictures in the terminal, as Braille patterns: each sign is two dots by four."""

from math import ceil

from PIL import Image

_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))  # in Unicode's order
_BLANK = 0x2800
_LONGEST_SIDE = 1024


def read(data: bytes) -> Image.Image | None:
    """Type 0: two zeros, then the width and height at seven bits a byte, then the rows."""
    sides, at = [0, 0], 2
    for n in range(2):
        for byte in data[at : at + 3]:
            sides[n], at = sides[n] << 7 | byte & 0x7F, at + 1
            if byte < 0x80:
                break
    width, height = sides
    whole = len(data) - at >= ceil(width / 8) * height
    if data[:2] != b"\0\0" or not (whole and all(0 < side <= _LONGEST_SIDE for side in sides)):
        return None
    return Image.frombytes("1", (width, height), data[at:])


def draw(data: bytes, columns: int) -> list[str]:
    """No lines if it is no picture. A dot is a lit pixel, as terminals are mostly dark."""
    if (image := read(data)) is None:
        return []
    if image.width > 2 * columns:
        size = 2 * columns, max(image.height * 2 * columns // image.width, 1)
        image = image.convert("L").resize(size).convert("1")
    padded = image.crop((0, 0, image.width + 1, image.height + 3))

    def sign(x: int, y: int) -> str:
        dots = (bool(padded.getpixel((x + dx, y + dy))) << n for n, (dx, dy) in enumerate(_DOTS))
        return chr(_BLANK + sum(dots))

    return [
        "".join(sign(x, y) for x in range(0, image.width, 2)) for y in range(0, image.height, 4)
    ]
