"""Data files for tests, and looking into them."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from server.play.persistence.data import Result
from server.play.persistence.player_state import PlayerState

VERSION_1 = Path(__file__).parents[1] / "data/version-1.db"
VERSION_1_KEY = (VERSION_1.parent / "version-1.key").read_text().strip()


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


async def assert_holds_the_version_1_data(world):
    bot = await world.bot()
    game = (await bot.ask(f"login {VERSION_1_KEY}"))["game"]
    assert game["rows"] == ["..F20", "...30", "...30", "...30", "...20"]
    assert (await bot.ask("scores expert"))["scores"][0]["seconds"] == 30
    assert (await bot.ask("stats"))["stats"]["played"] == 2
    assert {"state": "won", "id": None}.items() <= (await bot.ask("a1"))["game"].items()
    games = (await bot.ask("history"))["history"]
    assert [(game["id"], game["level"], game["ranked"]) for game in games] == [
        (None, "5x5/5", False),
        (None, "16x16/40", False),
        (None, "30x16/99", True),
    ]
    assert "again" in (await bot.ask("daily"))["text"]


async def assert_holds_one_name(world, facts):
    """Check the data that `make_version_2.fill_one_name` plays into a file."""
    bot, best = await world.bot(), facts["best"]
    assert (await bot.ask(f"login {facts['key']}"))["game"]["rows"][0].startswith(".F")
    assert bot.frontend.preferences.ascii and (await bot.ask("a1"))["game"]["state"] == "won"
    assert [move["move"] for move in (await bot.ask("review"))["review"]["moves"]] == ["flag", "dig"]
    assert (await bot.ask("daily"))["game"]["rows"] == facts["daily"]
    assert (await bot.ask("scores expert"))["scores"][0]["id"] == best["id"]
    assert (await bot.ask(f"replay {best['id']}"))["replay"]["steps"] == best["steps"]
    ended = {"state": "won", "seconds": 30, "code": best["code"]}
    assert ended.items() <= (await bot.ask(f"next {best['steps']}"))["game"].items()
    assert (await bot.ask("stats"))["stats"]["races"] == {"played": 2, "won": 1}
    assert (await bot.ask("learn"))["lesson"]["number"] == 3
    assert (await bot.ask("puzzle"))["puzzle"]["streak"] == 4
    assert await world.store.read_bans() == [("192.0.2.0/24", None, None)]


def names_in(path):
    return {name for (name,) in sql(path, "SELECT name FROM players")}


def all_bytes(path):
    """Of the file and its companions. Closing a file drops its locks, so another process reads them."""
    return subprocess.run(["cat", *path.parent.glob(path.name + "*")], capture_output=True, check=True).stdout


def win(seconds=10.0, ended=0.0, ranking="beginner"):
    return Result("beginner", True, seconds, 20, ended, ranking)


async def claim(store, name):
    return await store.claim_name(name, name.lower(), name.encode(), PlayerState())


def leave_stray_copies(path, trace):
    """As SQLite does when it moves rows between pages, and some builds do whenever they delete."""
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete = OFF")
        database.execute("INSERT INTO dailies VALUES ('', ?)", (trace * 5000,))
        database.execute("DELETE FROM dailies WHERE day = ''")
