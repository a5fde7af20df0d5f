"""What the server's and the admin's command lines share: --data, and MINESWEEPER_<FLAG> as a fallback."""

import argparse
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from . import __version__
from .store.schema import IN_MEMORY

# Kubernetes and Docker links set MINESWEEPER_PORT to this, for a service that is called minesweeper.
_INJECTED = re.compile(r"(tcp|udp|sctp)://.*")


class SettingsParser(argparse.ArgumentParser):
    """An argument parser whose flags fall back on environment variables, and whose errors are one line."""

    def __init__(self, prog: str, description: str) -> None:
        epilog = "Each option is also read from the environment: --data from MINESWEEPER_DATA."
        layout = argparse.RawDescriptionHelpFormatter
        super().__init__(
            prog, description=description, epilog=epilog, formatter_class=layout, allow_abbrev=False
        )
        self.add_argument("--version", action="version", version=f"{prog} {__version__}")
        self._fallbacks: dict[str, tuple[Callable[[str], object], object]] = {}
        data = _default_data()
        self.add_setting(
            "--data", "PATH", parse_path, data, f"the SQLite file, or :memory: (default: {data})"
        )

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")

    def add_setting(
        self, flag: str, metavar: str, read: Callable[[str], object], default: object, text: str
    ) -> None:
        """Add a flag whose value comes from the command line, the environment, or else `default`."""
        text = text.replace("%", "%%")  # argparse would take a % for a placeholder.
        self.add_environment_fallback(
            self.add_argument(flag, metavar=metavar, type=read, help=text).dest, read, default
        )

    def add_environment_fallback(self, name: str, read: Callable[[str], object], default: object) -> None:
        """Take the argument `name` from MINESWEEPER_<NAME>, or else `default`, if it is not given."""
        self._fallbacks[name] = read, default

    def parse_with_fallbacks(self, arguments: Sequence[str] | None) -> argparse.Namespace:
        """Parse the arguments, and fill in what they leave out from the environment and the defaults."""
        flags = self.parse_intermixed_args(arguments)
        for name, (read, default) in self._fallbacks.items():
            variable = f"MINESWEEPER_{name.upper()}"
            text = os.environ.get(variable, "")
            if getattr(flags, name) is None:
                try:
                    setattr(flags, name, read(text) if text and not _INJECTED.fullmatch(text) else default)
                except argparse.ArgumentTypeError as error:
                    self.error(f"{variable}: {error}")
        return flags


def _default_data() -> str:
    home = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
    return str(Path(home, "minesweeper-server", "minesweeper.db"))


def bad_value_error(what: str, text: str) -> argparse.ArgumentTypeError:
    """Return the argparse error that says what a flag expected in place of `text`."""
    return argparse.ArgumentTypeError(f"expected {what}, not {text[:40]!r}")


def parse_path(text: str) -> str:
    """Return a flag's path as an absolute one, leaving `:memory:` as it is."""
    if not text:
        raise bad_value_error("a path", text)
    with suppress(FileNotFoundError):  # The working directory may have been deleted.
        return text if text == IN_MEMORY else os.path.abspath(os.path.expanduser(text))
    raise bad_value_error("an absolute path, since there is no working directory", text)
