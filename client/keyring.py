"""A name's key for one server, in a file that only its user can read."""

from __future__ import annotations

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote


class Keyring:
    """Each server has a file of its own, so two clients never rewrite each other's.

    With no `server`, the key lasts only as long as the process. `keep` and `forget` raise OSError.
    """

    def __init__(self, server: str | None) -> None:
        folder = Path(os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share"))
        self._path = folder / "minesweeper-client" / f"{quote(server, safe='')}.key" if server else None
        self.key = self._stored()

    def keep(self, key: str) -> None:
        self.key = key
        if self._path and key != self._stored():
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            descriptor, draft = tempfile.mkstemp(dir=self._path.parent)  # which has mode 0600
            with open(descriptor, "w", encoding="utf-8") as file:
                file.write(f"{key}\n")
            os.replace(draft, self._path)

    def forget(self) -> None:
        key, self.key = self.key, ""
        if self._path and key and key == self._stored():  # Another window may have stored another name's.
            self._path.unlink()

    def _stored(self) -> str:
        with suppress(OSError, UnicodeError):
            return self._path.read_text(encoding="utf-8").strip() if self._path else ""
        return ""
