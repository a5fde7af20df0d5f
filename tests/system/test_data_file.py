"""A data file that cannot be used, and a disk that is full."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from server.store import schema

from ..support.sockets import eventually
from .boards import open_new_board, win_known_board
from .processes import linux_only
from .programs import refusal_to_start

PAGE_BYTES = 4096
NOT_SAVED = "not saved"


def replace_with_text(path):
    path.write_text("This is not a database.\n" * 100)


def cut_short(path):
    path.write_bytes(path.read_bytes()[: 2 * PAGE_BYTES + 100])


def spoil_a_page(path):
    with path.open("r+b") as file:
        file.seek(PAGE_BYTES)
        file.write(b"\xaa" * PAGE_BYTES)


def upgrade(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 1000")


@contextmanager
def full_disk(server):
    """No page of the data file fits under this limit, but the log's few lines do."""
    pid = server.process.pid
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (PAGE_BYTES // 2, before[1]))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize(
    ("harm", "diagnosis"),
    [(replace_with_text, "damaged"), (cut_short, "damaged"), (spoil_a_page, "damaged"), (upgrade, "newer")],
)
def test_an_unusable_file_stops_the_server_and_is_left_unchanged(data, harm, diagnosis):
    schema.connect_and_migrate(str(data), lock_seconds=1).close()
    harm(data)
    content = data.read_bytes()
    line = refusal_to_start("--data", data)
    assert str(data) in line
    assert diagnosis in line.replace(str(data), "")
    assert data.read_bytes() == content


@linux_only
async def test_on_a_full_disk_games_go_on_and_saving_resumes_by_itself(start_server, connect_bot, data):
    server = start_server(data=data)
    bot = await connect_bot(server)
    key = (await bot.ask("name Ada"))["key"]
    assert NOT_SAVED not in (await win_known_board(bot))["text"]
    with full_disk(server):
        for _ in range(2):
            assert NOT_SAVED in (await win_known_board(bot))["text"]
        rows = await open_new_board(bot, "expert")
    await eventually(lambda: "saving has resumed" in server.log)
    assert server.log.count("cannot save") == 1
    server.process.kill()

    bot = await connect_bot(start_server(data=data), key)
    reply = await bot.ask("stats")
    assert (reply["stats"]["won"], reply["game"]["rows"]) == (3, rows)


@linux_only
async def test_a_disk_that_is_full_from_the_start_refuses_names_until_there_is_room(
    start_server, connect_bot, data
):
    server = start_server(data=data)
    bot = await connect_bot(server)
    with full_disk(server):
        refusal = await bot.ask("name Ada")
        assert not refusal["ok"]
        assert NOT_SAVED in refusal["text"]
        await win_known_board(bot)
    assert (await bot.ask("name Ada"))["ok"]


async def test_a_second_server_plays_on_and_takes_the_file_over_when_the_first_is_killed(
    start_server, connect_bot, data
):
    first, second = start_server(data=data), start_server(data=data)
    key = (await (await connect_bot(first)).ask("name Ada"))["key"]
    bot = await connect_bot(second)
    await win_known_board(bot)
    assert "in use" in second.log and not (await bot.ask(f"login {key}"))["ok"]
    first.process.kill()
    await eventually(lambda: "saving has resumed" in second.log)
    assert (await bot.ask(f"login {key}"))["ok"]
