import shutil
from pathlib import Path

import pytest

from server.store import datafile, file_monitor, write_queue
from server.store.store import SqliteStore

from .files import VERSION_1


@pytest.fixture
def data(tmp_path):
    return Path(shutil.copy(VERSION_1, tmp_path / "data.db"))


@pytest.fixture
async def make_store(data, monkeypatch):
    """Stores that are in a hurry, on `data` unless given a path."""
    monkeypatch.setattr(file_monitor, "CHECK_SECONDS", 0.01)
    monkeypatch.setattr(datafile, "LOCK_SECONDS", 0.01)
    monkeypatch.setattr(write_queue, "SAVE_SECONDS", 0.01)
    monkeypatch.setattr(write_queue, "CLOSING_SECONDS", 0)
    stores = []

    def make(path=data):
        stores.append(SqliteStore(str(path)))
        return stores[-1]

    yield make
    for store in stores:
        await store.close()
