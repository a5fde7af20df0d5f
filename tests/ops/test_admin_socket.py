import asyncio
import socket
import stat

import pytest

from server.ops.admin_socket import (
    AdminError,
    AdminSocket,
    NoServerError,
    admin_socket_path,
    send_admin_command,
)


async def echo(words):
    if not words:
        raise AdminError("no words")
    return " ".join(words) * 50_000


@pytest.fixture
async def listen():
    opened = []

    async def start(data):
        opened.append(AdminSocket(str(data), echo))
        await opened[-1].open()
        return opened[-1]

    yield start
    for admin in opened:
        admin.close()


def ask(data, *words):
    return asyncio.to_thread(send_admin_command, str(data), words)


@pytest.mark.parametrize("name", ["m.db", f"{'d' * 200}/{'é' * 100}.db"], ids=["short", "long"])
async def test_only_its_user_can_open_it_and_it_goes_with_the_server(listen, tmp_path, name):
    data = tmp_path / name
    data.parent.mkdir(exist_ok=True)
    admin = await listen(data)
    assert await ask(data, "announce", "é\n") == "announce é\n" * 50_000
    assert stat.S_IMODE(admin_socket_path(data).stat().st_mode) == 0o600
    admin.close()
    assert list(data.parent.iterdir()) == []
    with pytest.raises(NoServerError):
        await ask(data, "who")


async def test_a_link_to_the_data_finds_the_same_server(listen, tmp_path):
    await listen(tmp_path / "real.db")
    (tmp_path / "link.db").symlink_to("real.db")
    assert await ask(tmp_path / "link.db", "who")


async def test_a_dead_servers_socket_is_replaced_and_so_is_a_deleted_one(listen, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with socket.socket(socket.AF_UNIX) as dead:
        dead.bind("m.db.sock")
    with pytest.raises(NoServerError):
        await ask("m.db", "who")
    admin = await listen("m.db")
    assert await ask("m.db", "who")
    admin_socket_path("m.db").unlink()
    await admin.reopen_if_deleted()
    assert await ask("m.db", "who")


async def test_what_is_not_a_list_of_words_is_refused(listen, tmp_path):
    await listen(tmp_path / "m.db")
    with pytest.raises(AdminError, match="no words"):
        await ask(tmp_path / "m.db", 1)


async def test_a_system_without_unix_sockets_gets_a_warning(listen, tmp_path, monkeypatch, caplog):
    monkeypatch.delattr(socket, "AF_UNIX")
    monkeypatch.delattr(asyncio, "start_unix_server")
    await listen(tmp_path / "m.db")
    assert "this system has no Unix sockets" in caplog.text
