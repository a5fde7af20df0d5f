"""Ordinary ways to type a thing, each rewritten as the clean one. Input has been through `tidy`.

Nothing here guesses: what could mean two things is refused, and the rest is left for its reader to refuse.
"""

import re

from ..refusals import ErrorCode, RefusedError
from .notation import CELL

# Each way to say a verb, and the word for it.
_VERBS = dict.fromkeys(("dig", "d", "open", "reveal", "click", "chord"), "dig")
_VERBS |= dict.fromkeys(("flag", "f", "mark"), "flag") | dict.fromkeys(("unflag", "u", "unmark"), "unflag")
_VERB = "|".join(sorted(_VERBS, key=len, reverse=True))
_CELL = "(?:[a-z][0-9]+|[0-9]+[a-z])"

STRAY = ".,;!'\"`()[]{}<>‘’“”„«»。、"  # what comes with a word that is copied from a sentence
_BESIDE_ENTER = ":/\\#"  # brushed at the end of a line
_DASH = re.compile(r" ?[-‐‑‒–—−] ?")
_RUN = re.compile(rf"(?<=[a-z0-9]) ?(?:\.\.+|…| to ) ?(?={_CELL}\b)")
_AFTER_A_VERB = re.compile(rf"\b({_VERB})(?::|-)(?= |[a-z])")
_INSIDE_A_CELL = re.compile(r"(?<![^ ])([a-z])[-.:]([0-9]+)(?![^ ])")
_VERB_THEN_ROW = re.compile(rf"^({_VERB})([a-z])(?=[ ,]+[0-9])")
_VERB_THEN_CELL = re.compile(rf"({_VERB})({_CELL}(?:-{_CELL})?)")
_BETWEEN_VERBS = re.compile("([dfu])([0-9]+)([dfu])")
_CELL_THEN_VERB = re.compile(rf"({_CELL}(?:-{_CELL})?) ?({_VERB})")
_BY = "[x×х*]"  # the third is Cyrillic
_MINES = f"(?: ?(?:[/,:-]|{_BY}) ?| with | )([0-9]+)(?: mines?)?"
_LEVEL = re.compile(f"(?<![^ ])([0-9]+)(?: ?{_BY} ?| by )([0-9]+)(?:{_MINES})?(?![^ ])")
_THREE_NUMBERS = re.compile(r"(?:^|(?<=[a-z] ))([0-9]+),? ([0-9]+),? ([0-9]+)(?!,? [0-9])(?![^ ])")


def strip_punctuation(word: str) -> str:
    return word.strip(STRAY)


def split_moves(text: str) -> list[str]:
    """A line of moves as verbs, cells and runs: `fa2`, `f a 2` and `a2 f.` all give `flag` and `a2`."""
    words = _pair_up(_split(text))
    if only_move := _CELL_THEN_VERB.fullmatch(" ".join(words)):
        words = [only_move[2], only_move[1]]
    return [_VERBS.get(word, word) for word in words]


def starts_like_a_move(text: str) -> bool:
    first, second, *_ = *_split(text), "", ""
    if first in _VERBS or first == "sweep" or CELL.fullmatch(first.partition("-")[0]):
        return True
    return bool(CELL.fullmatch(first + second) or _CELL_THEN_VERB.fullmatch(first))


def split_level_words(text: str) -> list[str]:
    """A command's words, with a size such as `10 × 10, 10 mines` made into the one word `10x10/10`."""
    text = _THREE_NUMBERS.sub(r"\1x\2/\3", strip_punctuation(text))
    text = _LEVEL.sub(lambda size: f"{size[1]}x{size[2]}/{size[3] or ''}".rstrip("/"), text)
    return [strip_punctuation(word) or word for word in text.split()]


def find_board_code(text: str) -> str | None:
    """The text as a board's code, if it is meant as one, without the spaces and stops that pasting adds."""
    code = re.sub(f"[ {re.escape(STRAY)}]", "", re.sub(_BY, "x", _DASH.sub("-", text)))
    return code if re.search("[0-9]x[0-9]+-[0-9]*[a-z](?![a-z])", code) else None


def _split(text: str) -> list[str]:
    text = _AFTER_A_VERB.sub(r"\1 ", _RUN.sub("-", _DASH.sub("-", text)))
    text = _VERB_THEN_ROW.sub(r"\1 \2", text)
    words = filter(None, map(_without_strays, re.split("[ ,;]", text.rstrip(STRAY + _BESIDE_ENTER))))
    return [part for word in words for part in _unglued(word)]


def _without_strays(word: str) -> str:
    return word if ".." in word or re.match(r"\.[0-9]", word) else strip_punctuation(word)


def _unglued(word: str) -> tuple[str, ...]:
    parts = (
        _BETWEEN_VERBS.fullmatch(word) or _VERB_THEN_CELL.fullmatch(word) or _INSIDE_A_CELL.fullmatch(word)
    )
    return parts.groups() if parts else (word,)


def _pair_up(words: list[str]) -> list[str]:
    """Join each number that stands alone to the letter of its row."""
    paired: list[str] = []
    at = 0
    while at < len(words):
        word, before, after = words[at], "".join(paired[-1:]), "".join(words[at + 1 : at + 2])
        at += 1
        if not (word.isascii() and word.isdigit()):
            paired.append(word)
        elif _is_letter(before) and (before not in _VERBS or "".join(paired[-2:-1]) in _VERBS):
            paired[-1] += word
        elif _is_letter(after) and after not in _VERBS and not "".join(words[at + 1 : at + 2]).isdigit():
            paired.append(after + word)
            at += 1
        elif letters := [each for each in (before, after) if _is_letter(each) and each in _VERBS]:
            raise RefusedError(ErrorCode.BAD_MOVE, _both_meanings(word[:3], *letters))
        else:
            paired.append(word)
    return paired


def _is_letter(word: str) -> bool:
    return len(word) == 1 and "a" <= word <= "z"


def _both_meanings(number: str, letter: str, other: str = "") -> str:
    """The letters d, f and u are both verbs and rows."""
    cell, verb = letter + number, _VERBS[letter]
    if other and other != letter:
        return f"That could mean {_VERBS[other]} {cell} or {verb} {other}{number}. Type one of those."
    return f"That could mean the cell {cell}, or {verb} with no row. Type {cell}, or {verb} and a cell."


bare = strip_punctuation  # old name
board_code_in = find_board_code  # old name
move_words = split_moves  # old name
level_words = split_level_words  # old name
