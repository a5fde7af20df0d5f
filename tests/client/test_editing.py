"""The line being typed: its keys, and how it stays whole on a real terminal."""

import shlex
import sys

import pytest

from client.editor import END_OF_INPUT, LineEditor

from ..system.tmux import Tmux

UP, DOWN, LEFT = "\x1b[A", "\x1b[B", "\x1b[D"


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("one\x15two", "two"),
        ("say one two \x17three", "say one three"),
        ("ay\x01s\x05\thi", "say hi"),
        ("one two\x1bb\x0b\x01\x19 ", "two one "),
        ("one two\x01\x1bfs\x1b[1;5Cs\x1bf", "ones twos"),
        (f"abc{LEFT}{LEFT}\x04\x1b[3~", "a"),
        (f"ae\u0301{LEFT}x\x06\x7f語", "ax語"),
        ("a\x1b[15~\x1b[[A\x1bOP\x1b\x1bx\x00", "ax"),
        (f"one\rtwo\ntwo\r \r{UP}{UP}{UP}", "one"),
        (f"one\rdraft{UP}{DOWN}{DOWN}s", "drafts"),
        ("a\x7f\x04", END_OF_INPUT),
    ],
)
def test_a_shells_keys_however_the_bytes_are_split(typed, line):
    data, draft = typed.encode() + b"\r" * (line != END_OF_INPUT), LineEditor()
    bytewise = [entered for byte in data for entered in draft.feed_keys(bytes([byte]))]
    assert bytewise == list(LineEditor().feed_keys(data))
    assert bytewise[-1] == line


@pytest.fixture
def tmux(tmp_path, server):
    tmux = Tmux(tmp_path / "tmux")
    tmux.enter(shlex.join([sys.executable, "-m", "client", "--guest", *server.address]))
    server.accept()
    server.read_client_options()
    server.send(b"\x1b[H\x1b[2J\n> ")
    tmux.wait_for_prompt(">")
    yield tmux
    tmux.close()


def test_news_leaves_a_half_typed_line_whole_however_it_wraps(tmux, server):
    for typed in ("say hi", "x" * 78, "x" * 77 + "語" * 45):
        tmux.type(f"{typed}{LEFT}")
        tmux.wait_for(typed[-3:])
        server.send(b"\r\n* news\r\n> ")
        tmux.wait_for("* news")
        tmux.type("!\r")
        line = f"{typed[:-1]}!{typed[-1]}"
        server.expect(f"{line}\n".encode())
        server.send(b"done\r\n")
        tmux.wait_for("done")
        assert "".join(tmux.screen().split()) == "".join(f"> * news > {line} done".split())
        server.send(b"\x1b[H\x1b[2J\n> ")
        tmux.wait_until(lambda: tmux.screen().strip() == ">")


def test_ctrl_z_gives_the_shell_its_terminal_and_fg_brings_the_line_back(tmux, server):
    tmux.type("say hel")
    tmux.wait_for("say hel")
    tmux.type("\x1a")
    tmux.wait_for_prompt("shell$")
    tmux.enter("fg")
    tmux.wait_for("shell$ fg")
    tmux.wait_for_prompt("> say hel")
    tmux.enter("lo")
    server.expect(b"say hello\n")
