"""The top and bottom rows: the title and gauges, and the keys or the command line."""

from collections.abc import Iterator

from ....play.scene import Action
from ....protocols.canvas import PLAIN, Canvas, Stamps, line_of
from ....protocols.columns import fitted, glyphs, width_of
from ..key_help import key_name
from ..parts import Gauges, Prompt
from .theme import Theme

_GAP = 2
_ALWAYS_KEPT = 3  # the last keys: a narrow window drops those before them
_LEAST_NEEDED = ("v", "o")  # and these before any


def draw_title(title: str, right: str, width: int, theme: Theme) -> Stamps:
    right = theme.text(right)
    right = fitted(right, min(width_of(right), width))
    return {(0, 0): (width, theme.bar + fitted(f" {theme.text(title)}", width - width_of(right)) + right)}


def draw_gauges(canvas: Canvas, title: str, gauges: Gauges, width: int, theme: Theme) -> None:
    """A game's top row, in pieces, since each changes at its own rate."""
    mines, lives, clock, _, _, label = gauges
    cell = cell_text(gauges)
    cell_x = width - 1 - len(cell)
    clock_x = cell_x - 3 - len(clock)
    counts = f" Mines left {mines}{'' if lives is None else f'   Lives {lives}'}   {label} "
    if 1 + len(title) + len(counts) > clock_x:
        counts = f" *{mines}{'' if lives is None else f' L{lives}'} "
    canvas.draw(draw_title, title, "", clock_x - len(counts), theme)
    canvas.draw(_draw_counts, counts, clock_x - len(counts), theme)
    canvas.draw(_draw_clock, clock, clock_x, theme)
    canvas.draw(_draw_margins, cell_x, width, theme)
    canvas.draw(draw_cell_name, cell, width, theme)


def cell_text(gauges: Gauges) -> str:
    return gauges.cell.ljust(3) if gauges.chance is None else f"{gauges.cell:3} {gauges.chance:>4}"


def draw_cell_name(cell: str, width: int, theme: Theme) -> Stamps:
    return {(0, width - 1 - len(cell)): (len(cell), theme.cursor + cell)}


def _draw_counts(counts: str, x: int, theme: Theme) -> Stamps:
    return {(0, x): (len(counts), theme.bar + counts)}


def _draw_clock(clock: str, x: int, theme: Theme) -> Stamps:
    return {(0, x): (len(clock), theme.bar + clock)}


def _draw_margins(cell_x: int, width: int, theme: Theme) -> Stamps:
    return {(0, cell_x - 3): (3, f"{theme.bar}  {theme.cursor} "), (0, width - 1): (1, f"{theme.cursor} ")}


def draw_keys(actions: tuple[Action, ...], y: int, width: int, theme: Theme) -> Stamps:
    placed, spans = list(_placed(actions, width)), []
    for _, action in placed:
        spans += [(PLAIN, " " * _GAP), (theme.accent, key_name(action)), (theme.faint, f" {action.label}")]
    return {(y, placed[0][0]): line_of(*spans[1:], most=width)}


def key_at(actions: tuple[Action, ...], width: int, x: int) -> str:
    """Empty where a click means nothing."""
    return next((each.key for start, each in _placed(actions, width) if 0 <= x - start < _width(each)), "")


def _placed(actions: tuple[Action, ...], width: int) -> Iterator[tuple[int, Action]]:
    """The listed keys that fit, each with its column."""
    listed = [action for action in actions if action.label]
    while (spare := width + _GAP - sum(_width(each) + _GAP for each in listed)) < 0 and listed[_ALWAYS_KEPT:]:
        listed.remove(next((each for each in listed if each.key in _LEAST_NEEDED), listed[-_ALWAYS_KEPT - 1]))
    x = max(spare // 2, 0)
    for action in listed:
        yield x, action
        x += _width(action) + _GAP


def _width(action: Action) -> int:
    return len(key_name(action)) + 1 + len(action.label)


def draw_prompt(prompt: Prompt, y: int, width: int, theme: Theme) -> Stamps:
    """A line that is too long shows the stretch around its caret."""
    before, after = glyphs(theme.text(f":{prompt.stem}{prompt.before}")), glyphs(theme.text(prompt.after))
    before = before[max(min(len(after), width // 4), 2 if after else 1) - width :]
    spans = (PLAIN, "".join(before)), (theme.cursor, after[0] if after else "_"), (PLAIN, "".join(after[1:]))
    return {(y, 0): line_of(*spans, most=width)}
