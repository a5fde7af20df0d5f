"""Remembers a name's key for one server, in a file that only its user can read."""

from __future__ import annotations

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote


class KeyStore:
    """Loads, saves and forgets the player's login key for one server.

    Each server has a file of its own, so two clients never rewrite each other's. With no `server`, the key
    lasts only as long as the process.
    """

    def __init__(self, server: str | None) -> None:
        folder = Path(os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share"))
        self._path = folder / "minesweeper-client" / f"{quote(server, safe='')}.key" if server else None
        self.key = self._read_file()

    def save(self, key: str) -> None:
        """Remember a key, replacing the file in one step. Raise OSError if it cannot be written."""
        self.key = key
        if self._path and key != self._read_file():
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            descriptor, temporary = tempfile.mkstemp(dir=self._path.parent)  # The file has mode 0600.
            with open(descriptor, "w", encoding="utf-8") as file:
                file.write(f"{key}\n")
            os.replace(temporary, self._path)

    def forget(self) -> None:
        """Forget the key, and delete its file. Raise OSError if that fails."""
        key, self.key = self.key, ""
        if self._path and key and key == self._read_file():  # Another window may have stored another name's.
            self._path.unlink()

    def _read_file(self) -> str:
        with suppress(OSError, UnicodeError):
            return self._path.read_text(encoding="utf-8").strip() if self._path else ""
        return ""
