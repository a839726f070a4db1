"""The colours that every scene shares, and ways to mix them."""

Colour = tuple[int, int, int]

INK = (16, 8, 22)
NIGHT = (30, 17, 44)
PLUM = (62, 36, 78)
DUSK = (176, 156, 190)
CREAM = (255, 243, 218)
GOLD = (255, 196, 72)
BRASS = (172, 116, 44)
CRIMSON = (176, 32, 48)
RED = (255, 86, 56)
BLUE = (70, 168, 255)
GREEN = (104, 224, 128)


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def dim(colour: Colour, share: float) -> Colour:
    return blend((0, 0, 0), colour, share)


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
