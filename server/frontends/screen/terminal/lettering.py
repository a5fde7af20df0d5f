"""Letters that can be read from the back of a room."""

# After each character, its five rows of three dots: an octal digit a row.
_FONT = """
075557 126227 271747 371317 455711 574717 674757 771111 875757 975717 :02020 A25755 C34443 D65556 E74647
F74644 G34553 H55755 J11152 K55655 M57755 N65555 P65644 Q25573 R65655 T72222 W55775 X55255 Y55222
"""
_SHAPES = {entry[0]: entry[1:] for entry in _FONT.split()}
_DOTS = str.maketrans({"0": "  ", "1": "██"})


def large(text: str) -> list[str]:
    """Rows of eight columns a character, for a time or a room's code."""
    rows = zip(*(_SHAPES[character] for character in text), strict=True)
    return ["0".join(f"{int(dots):03b}" for dots in row).translate(_DOTS) for row in rows]
