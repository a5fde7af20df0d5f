"""Rewrites the ordinary ways to type a move, a level or a board code into one clean form.

Input has already been through `normalise_input`. Nothing here guesses: what could mean two things is
refused, and anything else that is wrong is left for its parser to refuse.
"""

import re

from ..message import Offer
from ..refusals import ErrorCode, RefusedError
from .notation import CELL

# Each way to say a verb, and the word for it.
_VERBS = dict.fromkeys(("dig", "d", "open", "reveal", "click", "chord"), "dig")
_VERBS |= dict.fromkeys(("flag", "f", "mark"), "flag") | dict.fromkeys(("unflag", "u", "unmark"), "unflag")
_VERB = "|".join(sorted(_VERBS, key=len, reverse=True))
_CELL = "(?:[a-z][0-9]+|[0-9]+[a-z])"

# Punctuation that comes with a word copied from a sentence.
_STRAY_PUNCTUATION = ".,;!'\"`()[]{}<>‘’“”„«»。、"
_BESIDE_ENTER = ":/\\#"  # A finger brushes these keys on its way to Enter.
_DASH = re.compile(r" ?[-‐‑‒–—−] ?")
_RUN = re.compile(rf"(?<=[a-z0-9]) ?(?:\.\.+|…| to ) ?(?={_CELL}\b)")
_AFTER_A_VERB = re.compile(rf"\b({_VERB})(?::|-)(?= |[a-z])")
_INSIDE_A_CELL = re.compile(r"(?<![^ ])([a-z])[-.:]([0-9]+)(?![^ ])")
_VERB_THEN_ROW = re.compile(rf"^({_VERB})([a-z])(?=[ ,]+[0-9])")
_VERB_THEN_CELL = re.compile(rf"({_VERB})({_CELL}(?:-{_CELL})?)")
_BETWEEN_VERBS = re.compile("([dfu])([0-9]+)([dfu])")
_CELL_THEN_VERB = re.compile(rf"({_CELL}(?:-{_CELL})?) ?({_VERB})")
_BY = "[x×х*]"  # The third character is Cyrillic.
_MINES = f"(?: ?(?:[/,:-]|{_BY}) ?| with | )([0-9]+)(?: mines?)?"
_LEVEL = re.compile(f"(?<![^ ])([0-9]+)(?: ?{_BY} ?| by )([0-9]+)(?:{_MINES})?(?![^ ])")
_THREE_NUMBERS = re.compile(r"(?:^|(?<=[a-z] ))([0-9]+),? ([0-9]+),? ([0-9]+)(?!,? [0-9])(?![^ ])")


def strip_punctuation(word: str) -> str:
    """Return text without the stops, quotes and brackets at either end."""
    return word.strip(_STRAY_PUNCTUATION)


def split_moves(text: str) -> list[str]:
    """Split a line of moves into verbs, cells and runs of cells.

    `fa2`, `f a 2` and `a2 f.` all give `flag` and `a2`.
    """
    words = _join_rows_to_columns(_split(text))
    if only_move := _CELL_THEN_VERB.fullmatch(" ".join(words)):
        words = [only_move[2], only_move[1]]
    return [_VERBS.get(word, word) for word in words]


def starts_like_a_move(text: str) -> bool:
    """Return whether normalised text begins with a cell or a move's verb."""
    first, second, *_ = *_split(text), "", ""
    if first in _VERBS or first == "sweep" or CELL.fullmatch(first.partition("-")[0]):
        return True
    return bool(CELL.fullmatch(first + second) or _CELL_THEN_VERB.fullmatch(first))


def split_level_arguments(text: str) -> list[str]:
    """Split arguments into words, making a size such as `10 × 10, 10 mines` the one word `10x10/10`."""
    text = _THREE_NUMBERS.sub(r"\1x\2/\3", strip_punctuation(text))
    text = _LEVEL.sub(lambda size: f"{size[1]}x{size[2]}/{size[3] or ''}".rstrip("/"), text)
    return [strip_punctuation(word) or word for word in text.split()]


def clean_board_code(text: str) -> str | None:
    """Return text as a board code without what pasting adds, or None if it is not meant as one."""
    code = re.sub(f"[ {re.escape(_STRAY_PUNCTUATION)}]", "", re.sub(_BY, "x", _DASH.sub("-", text)))
    return code if re.search("[0-9]x[0-9]+-[0-9]*[a-z](?![a-z])", code) else None


def _split(text: str) -> list[str]:
    """Split a line of moves at spaces and punctuation, and between a verb and the cell joined to it."""
    text = _AFTER_A_VERB.sub(r"\1 ", _RUN.sub("-", _DASH.sub("-", text)))
    text = _VERB_THEN_ROW.sub(r"\1 \2", text)
    words = filter(
        None, map(_strip_move_punctuation, re.split("[ ,;]", text.rstrip(_STRAY_PUNCTUATION + _BESIDE_ENTER)))
    )
    return [part for word in words for part in _split_joined_word(word)]


def _strip_move_punctuation(word: str) -> str:
    """Strip a word's punctuation, unless its dots may be part of a run or of a number."""
    return word if ".." in word or re.match(r"\.[0-9]", word) else strip_punctuation(word)


def _split_joined_word(word: str) -> tuple[str, ...]:
    """Split a word such as `fa2`, `f2d` or `a.2` into its parts."""
    parts = (
        _BETWEEN_VERBS.fullmatch(word) or _VERB_THEN_CELL.fullmatch(word) or _INSIDE_A_CELL.fullmatch(word)
    )
    return parts.groups() if parts else (word,)


def _join_rows_to_columns(words: list[str]) -> list[str]:
    """Join each number that stands alone to the letter of its row."""
    paired: list[str] = []
    at = 0
    while at < len(words):
        word = words[at]
        before = paired[-1] if paired else ""
        after = words[at + 1] if at + 1 < len(words) else ""
        at += 1
        if not (word.isascii() and word.isdigit()):
            paired.append(word)
        elif _is_letter(before) and (before not in _VERBS or "".join(paired[-2:-1]) in _VERBS):
            paired[-1] += word
        elif _is_letter(after) and after not in _VERBS and not "".join(words[at + 1 : at + 2]).isdigit():
            paired.append(after + word)
            at += 1
        elif letters := [each for each in (before, after) if _is_letter(each) and each in _VERBS]:
            raise _ambiguous_move(word[:3], *letters)
        else:
            paired.append(word)
    return paired


def _is_letter(word: str) -> bool:
    return len(word) == 1 and "a" <= word <= "z"


def _ambiguous_move(number: str, letter: str, other: str = "") -> RefusedError:
    """Return the refusal for a move with two readings, since d, f and u are both verbs and rows."""
    cell = letter + number
    verb = _VERBS[letter]
    if other and other != letter:
        first = f"{_VERBS[other]} {cell}"
        second = f"{verb} {other}{number}"
        text = f"That could mean {first} or {second}."
        offers = Offer(first, first, sentence="Type one of those."), Offer(second, second)
    else:
        text = f"That could mean the cell {cell}, or {verb} with no row."
        offers = (
            Offer(cell, cell, sentence=f"Type {cell}, or {verb} and a cell."),
            Offer(verb, verb, argument="CELL"),
        )
    return RefusedError(ErrorCode.BAD_MOVE, text, *offers)
