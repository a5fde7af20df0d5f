import pytest

from server.protocols.decoder import InputDecoder
from server.protocols.editor import HISTORY_LINES, LineEditor
from server.protocols.events import Key
from server.protocols.keyboards import latin_letter_on_same_key

UP, DOWN, RIGHT, LEFT, DELETE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[3~"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def entered(typed):
    decoder, editor, lines = InputDecoder(), LineEditor(), []
    decoder.set_key_mode(on=True)
    decoder.unread = f"{typed}\r".encode()
    while decoder.unread:
        if (key := decoder.next_event()) == Key("enter"):
            lines.append(editor.submit())
        elif key:
            editor.press(key)
    return lines


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("one\x15two", "two"),
        ("say one two  \x17three", "say one three"),
        ("ay\x01s\x05 hi", "say hi"),
        ("one two\x02\x02\x02\x0b\x01\x19 ", "two one "),
        (f"ac{LEFT}b{RIGHT}{RIGHT}d\x01{LEFT}\x7f{DELETE}", "bcd"),
        (f"ae\u0301{LEFT}x\x06\x7f", "ax"),
        (f"e\u0301a\x01{DELETE}", "a"),
        (pasted("one\r\ntwo\tthree \n\nfour\n"), "one two three four"),
        (pasted("\none\x15\x7f\x00"), "one"),
        ("é" * 600, "é" * 512),
        (f"one\rtwo\r{UP}{UP}{UP}", "one"),
        (f"one\rtwo\rtwo\r \r{UP}\x10", "one"),
        (f"one\rdraft{UP}{DOWN}{DOWN}s", "drafts"),
        ("".join(f"{n}\r" for n in range(HISTORY_LINES + 5)) + UP * 99, "5"),
    ],
)
def test_a_line_is_edited_as_in_a_shell(typed, line):
    assert entered(typed)[-1] == line


def test_a_secret_can_be_kept_out_of_the_history():
    editor = LineEditor()
    editor.start_new_line("login KEY")
    assert editor.submit(remember=False) == "login KEY"
    editor.press(Key("up"))
    assert editor.text == ""


@pytest.mark.parametrize(
    ("keys", "latin"), [("fFаАφΦכبㄹดფｆ", "f"), ("йЙضㅂ", "q"), ("ыіσ", "s"), ("?？؟", "?"), ("é", "é")]
)
def test_a_shortcut_is_found_by_its_place_on_any_layout(keys, latin):
    assert {latin_letter_on_same_key(key) for key in keys} == {latin}
