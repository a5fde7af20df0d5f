"""Draws the top row (the title and gauges) and the bottom row (the keys or the command line)."""

from collections.abc import Iterator

from ....play.scene import Action
from ....protocols.canvas import PLAIN, TO_COLUMN, TO_ROW, Canvas, Stamps, styled_line
from ....protocols.columns import characters_by_column, display_width, fit_to_width
from ..keys import key_name
from ..parts import BoardGauges, CommandLine
from .theme import Theme

_CELL_NAME_WIDTH = 3
_GAP = 2
_ALWAYS_KEPT = 3  # A narrow window keeps this many of the last keys, and drops those before them.
_DROPPED_FIRST = ("v", "o")


def draw_title_bar(title: str, right: str, width: int, theme: Theme) -> Stamps:
    """Draw the top row, with a title on the left and other text on the right."""
    right = theme.to_charset(right)
    right = fit_to_width(right, min(display_width(right), width))
    return {
        (0, 0): (
            width,
            theme.bar + fit_to_width(f" {theme.to_charset(title)}", width - display_width(right)) + right,
        )
    }


def draw_gauges(canvas: Canvas, title: str, gauges: BoardGauges, width: int, theme: Theme) -> None:
    """Draw a game's top row: the title, mines left, lives and clock.

    Each piece is drawn separately, because each changes at its own rate. A gap is left for
    `paint_cell_label`.
    """
    mines, lives, clock, label, chance = gauges
    cell_x = width - 1 - len(_cell_label("", chance))
    clock_x = cell_x - 3 - len(clock)
    counts = f" Mines left {mines}{'' if lives is None else f'   Lives {lives}'}   {label} "
    if 1 + len(title) + len(counts) > clock_x:
        counts = f" *{mines}{'' if lives is None else f' L{lives}'} "
    canvas.draw_if_changed(draw_title_bar, title, "", clock_x - len(counts), theme)
    canvas.draw_if_changed(_draw_counts, counts, clock_x - len(counts), theme)
    canvas.draw_if_changed(_draw_clock, clock, clock_x, theme)
    canvas.draw_if_changed(_draw_margins, cell_x, width, theme)


def paint_cell_label(name: str, chance: str | None, width: int, theme: Theme) -> str:
    """Return the output that writes the name of the cursor's cell in the top right corner.

    This is a measured hot path: the name changes with most keys, so it bypasses the canvas.
    """
    label = _cell_label(name, chance)
    return f"{TO_ROW[0]}{TO_COLUMN[width - 1 - len(label)]}{theme.cursor}{label}"


def _cell_label(name: str, chance: str | None) -> str:
    """Return a cell's name at a fixed width, with its chance of a mine if odds are on show."""
    name = name.ljust(_CELL_NAME_WIDTH)
    return name if chance is None else f"{name} {chance:>4}"


def _draw_counts(counts: str, x: int, theme: Theme) -> Stamps:
    return {(0, x): (len(counts), theme.bar + counts)}


def _draw_clock(clock: str, x: int, theme: Theme) -> Stamps:
    return {(0, x): (len(clock), theme.bar + clock)}


def _draw_margins(cell_x: int, width: int, theme: Theme) -> Stamps:
    return {(0, cell_x - 3): (3, f"{theme.bar}  {theme.cursor} "), (0, width - 1): (1, f"{theme.cursor} ")}


def draw_key_bar(actions: tuple[Action, ...], y: int, width: int, theme: Theme) -> Stamps:
    """Draw the row that lists the available keys and what each does."""
    placed = list(_place_keys(actions, width))
    spans = []
    for _, action in placed:
        spans += [(PLAIN, " " * _GAP), (theme.accent, key_name(action)), (theme.faint, f" {action.label}")]
    return {(y, placed[0][0]): styled_line(*spans[1:], most=width)}


def key_at(actions: tuple[Action, ...], width: int, x: int) -> str:
    """Return the key listed at column `x` of the key bar, or "" if there is none."""
    for start, action in _place_keys(actions, width):
        if start <= x < start + _key_width(action):
            return action.key
    return ""


def _place_keys(actions: tuple[Action, ...], width: int) -> Iterator[tuple[int, Action]]:
    """Yield the starting column and the action of each labelled key that fits."""
    listed = [action for action in actions if action.is_listed]
    while _bar_width(listed) > width and len(listed) > _ALWAYS_KEPT:
        optional = (action for action in listed if action.key in _DROPPED_FIRST)
        listed.remove(next(optional, listed[-_ALWAYS_KEPT - 1]))
    x = max((width - _bar_width(listed)) // 2, 0)
    for action in listed:
        yield x, action
        x += _key_width(action) + _GAP


def _bar_width(actions: list[Action]) -> int:
    return sum(_key_width(action) + _GAP for action in actions) - _GAP


def _key_width(action: Action) -> int:
    return len(key_name(action)) + 1 + len(action.label)


def draw_command_line(command_line: CommandLine, y: int, width: int, theme: Theme) -> Stamps:
    """Draw the command being typed. A line that is too long shows the part around its caret."""
    before = characters_by_column(theme.to_charset(f":{command_line.command_prefix}{command_line.before}"))
    after = characters_by_column(theme.to_charset(command_line.after))
    kept_after = max(min(len(after), width // 4), 2 if after else 1)  # This includes the caret's column.
    before = before[kept_after - width :]
    spans = (PLAIN, "".join(before)), (theme.cursor, after[0] if after else "_"), (PLAIN, "".join(after[1:]))
    return {(y, 0): styled_line(*spans, most=width)}
