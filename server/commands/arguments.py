"""Reading the arguments that several commands share."""

from dataclasses import dataclass

from ..engine.level import BEGINNER, Level
from ..play import slips
from ..play.grammar import read_numbers, tidy
from ..play.notation import read_level
from ..play.refusals import Cause, RefusedError

LIVES = range(1, 100)


@dataclass(frozen=True, slots=True)
class Settings:
    level: Level
    no_guess: bool
    lives: int | None


def level_words(typed: str) -> list[str]:
    """Tidy words, of which any level is just one, however it was spelt."""
    return slips.level_words(tidy(typed))


def read_settings(typed: str, option: str) -> Settings:
    """`[LEVEL]` and one `option`, either "random" or "lives", in any order."""
    words, lives = level_words(typed), None
    no_guess = not (option == "random" and option in words)
    if not no_guess:
        words.remove(option)
    elif option in words:
        at = words.index(option)
        count = read_numbers("".join(words[at + 1 : at + 2]))
        if len(count) != 1 or count[0] not in LIVES:
            raise RefusedError(
                Cause.BAD_ARGUMENT, f"lives needs a number from {LIVES[0]} to {LIVES[-1]}, like lives 3."
            )
        lives, words[at : at + 2] = count[0], []
    if "random" in words and option != "random":
        raise RefusedError(
            Cause.BAD_ARGUMENT, "A room's boards never need a guess, so random is not offered here."
        )
    levels = [read_level(word) for word in words]
    if len(levels) > 1:
        raise RefusedError(Cause.BAD_ARGUMENT, "Give only one level.")
    return Settings(levels[0] if levels else BEGINNER, no_guess, lives)


def read_switch(command: str, typed: str) -> bool:
    if (word := slips.bare(tidy(typed))) not in ("on", "off"):
        raise RefusedError(Cause.BAD_ARGUMENT, f"Expected {command} on or {command} off.")
    return word == "on"
