"""Text that was set for 80 columns, as paragraphs and tables that a browser can wrap to any width."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby, zip_longest
from textwrap import dedent
from typing import TypeAlias

from ...protocols.columns import glyphs

Block: TypeAlias = Mapping[str, str | list[list[str]]]

_BROKEN_SENTENCE = re.compile(r"(?<=[^\n]{60}[^.:!?\n])\n(?=.)")


def blocks_of(text: str) -> Iterator[Block]:
    for is_set_out, group in groupby(text.splitlines(), key=lambda line: "  " in line):
        lines = list(group)
        if not is_set_out:
            paragraphs = _BROKEN_SENTENCE.sub(" ", "\n".join(lines)).splitlines()
            yield from ({"prose": paragraph} for paragraph in paragraphs if paragraph)
        elif len((rows := _table(lines))[0]) > 1:
            yield {"table": rows}
        else:
            yield {"verbatim": dedent("\n".join(lines))}


def _table(lines: list[str]) -> list[list[str]]:
    """Columns part where every line has a space, and some line has two between its words."""
    rows = [glyphs(line) for line in lines]
    ink = "".join(" " if set(column) == {" "} else "x" for column in zip_longest(*rows, fillvalue=" "))
    cuts = [
        gap.end()
        for gap in re.finditer(r"(?<=x) +", ink)
        if any(_is_wide_gap("".join(row[gap.start() - 1 : gap.end() + 1]), len(gap[0])) for row in rows)
    ]
    spans = list(zip([0, *cuts], [*cuts, None], strict=True))
    return [["".join(row[start:end]).strip() for start, end in spans] for row in rows]


def _is_wide_gap(around: str, width: int) -> bool:
    """`around` is one line's share of a gap, with a column on each side. The line must go on past it."""
    return len(around) > width + 1 and "  " in around
