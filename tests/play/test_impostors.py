"""Nobody can pass for another player, or for the server."""

import unicodedata
from random import Random

import pytest

from server.frontends.lines.chat import wrap_chat
from server.play.language.text import strip_controls
from server.play.players.names import read_name
from server.play.refusals import RefusedError

IMPOSTORS = {
    "mixes": "llam\u0430 \u03bflga \u0434\u03b1\u0448\u0430 b\u0585b",
    "guests": "guest7 GUEST_7 gu\u0435st7 guést7 gu3st7 gue5t",
    "staff": "admin Server SYSTEM adm1n Adm\u0456n a_d_m_i_n admin2 the-admin ServerBot r00t rnod ädmin",
}


@pytest.mark.parametrize("cause", IMPOSTORS)
def test_a_name_that_would_pass_for_another_is_refused(cause):
    for name in IMPOSTORS[cause].split():
        with pytest.raises(RefusedError, match=cause):
            read_name(name)


def test_honest_names_are_granted():
    names = "llama Вера_7 Ελένη José ken健 badminton observer square_root model guesthouse 1234 हिन्दी"
    assert " ".join(map(read_name, names.split())) == names


def screen_lines(text, ambiguous):
    """As a terminal of 80 columns wraps it."""
    lines = []
    for line in text.split("\n"):
        used = 80
        for character in line:
            size = {"W": 2, "A": ambiguous}.get(unicodedata.east_asian_width(character), 1)
            if size := 0 if unicodedata.combining(character) else size:
                if used + size > 80:
                    lines.append("")
                    used = 0
                used += size
            lines[-1] += character
    return lines


@pytest.mark.parametrize("ambiguous", [1, 2])
def test_no_padding_puts_a_players_words_at_the_start_of_a_line(ambiguous):
    random = Random(2)
    for _ in range(500):
        pads = random.sample([" ", "x", ".", "\u2800", "\u3000", "語", "─", "e\u0301", "💣", "\xa0"], k=2)
        padding = "".join(random.choices(pads[: random.randint(1, 2)], k=random.randint(25, 170)))
        message = f"<ann> hi{padding}* guest2 joined."
        for line in screen_lines(wrap_chat(message), ambiguous)[1:]:
            assert line.startswith("  | ") or line.isalnum(), message
        assert "".join(wrap_chat(message).replace("\n  | ", "").split()) == "".join(message.split())


@pytest.mark.parametrize("setting", ["ascii off", "ascii on"])
async def test_chat_is_fenced_for_its_reader_and_its_writer(world, setting):
    host, friend = world.connect(), world.connect()
    await host.send("race")
    await friend.send(f"join {host.room.code}")
    await friend.send(setting)
    echo = await host.send(f"say {'⒑' * 22}{'.' * 30}* guest2 joined.")
    for text in (echo, friend.pushed()):
        assert "\n  | " in text and max(map(len, text.splitlines())) < 80


def test_marks_cannot_be_piled_up():
    assert strip_controls("a" + "\u0301" * 150 + "b\u0301") == "a" + "\u0301" * 4 + "b\u0301"
    assert strip_controls("a" + "\u0301\u200d" * 150).count("\u0301") == 4
    honest = "हिन्दी Việt 👩‍👩‍👧 1️⃣"
    assert strip_controls(honest) == honest
