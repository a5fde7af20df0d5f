"""What outlives a server, as data for JSON: explicit layouts and states, never a seed or a pickle.

Sets of cells are written as in a board code: hexadecimal, with bit (row × width + column) for a cell.
Data that is damaged raises one of `DAMAGE`.
"""

from base64 import b64decode, b64encode
from dataclasses import asdict
from typing import Any, TypeAlias

from ...engine.classic import ClassicGame, Layout
from ...engine.level import Level
from ...engine.minefield import Minefield
from ..move_log import MoveLog
from ..session import Session
from .archive import Archive
from .data import LearningProgress, Result, SavedGame, Tally
from .guest_history import Entry, GuestHistory
from .record import Record

Packed: TypeAlias = dict[str, Any]

DAMAGE = ValueError, LookupError, TypeError

_SINCE_VERSION_1 = "no_guess", "category", "day", "started", "turns", "unranked"
_SINCE_VERSION_2 = "pre_opened", "epoch", "paused", "counted", "record_id"


def pack_game(saved: SavedGame) -> Packed:
    game, layout, grid = saved.game, saved.game.layout, saved.game.level.grid
    return {
        "level": [game.level.width, game.level.height, game.level.mines],
        "mines": f"{grid.pack(layout.field.mines):x}" if layout else None,
        "first": grid.locate(layout.first) if layout else None,
        "opened": f"{grid.pack(game.opened):x}",
        "flags": f"{grid.pack(game.flags):x}",
        "exploded": f"{grid.pack(game.exploded):x}",
        "lives": game.lives,
        "moves": game.moves,
        "log": None if saved.log is None else b64encode(saved.log.pack()).decode(),
    } | {name: getattr(saved, name) for name in _SINCE_VERSION_1 + _SINCE_VERSION_2}


def unpack_game(data: Packed) -> SavedGame:
    level = Level(*data["level"])
    data = {"exploded": None, "lives": 1, "log": None} | data  # which version 1 lacks
    mines, opened, flags, exploded = (
        level.grid.unpack(int(data[key] or "0", 16)) for key in ("mines", "opened", "flags", "exploded")
    )
    layout = Layout(Minefield(level.grid, mines), level.grid.cell(*data["first"])) if mines else None
    return SavedGame(
        ClassicGame(level, layout, data["lives"], opened, flags, exploded, data["moves"]),
        log=MoveLog.unpack(b64decode(data["log"])) if data["log"] else None,
        **{name: data[name] for name in _SINCE_VERSION_1},
        **{name: data[name] for name in _SINCE_VERSION_2 if name in data},
    )


def pack_guest(session: Session) -> Packed:
    """What the store would hold if they had a name, but for the game that they are in."""
    book = session.guest_history or GuestHistory()
    return {
        "games": [
            [asdict(result), record and record.name, record and b64encode(record.pack()).decode()]
            for result, record in book.entries
        ],
        "tallies": {category: asdict(tally) for category, tally in book.tallies.items()},
        "races": asdict(book.races),
        "daily_seen": session.daily_seen,
        "set_aside": session.set_aside and pack_game(session.set_aside),
        "choices": dict(session.choices),
        "study": session.study._asdict(),
        "identities": sorted(session.identities()),
        "ignored": sorted(session.ignored),
    }


def unpack_guest(session: Session, data: Packed) -> None:
    entries = [
        Entry(Result(**result), packed and Record.unpack(result["id"], name, None, b64decode(packed)))
        for result, name, packed in data["games"]
    ]
    tallies = {category: Tally(**tally) for category, tally in data["tallies"].items()}
    session.guest_history = GuestHistory(entries, tallies, Tally(**data["races"]))
    session.daily_seen, session.choices = data["daily_seen"], data["choices"]
    session.study = LearningProgress(**data["study"])
    session.restore_aliases(data["identities"])
    session.ignored = frozenset(data["ignored"])
    session.set_aside = data["set_aside"] and unpack_game(data["set_aside"])
    for entry in entries:
        session.hub.shared(Archive).index(entry.record)
