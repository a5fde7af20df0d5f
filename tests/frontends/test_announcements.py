import pytest

from server.play.events.players import Announcement
from server.protocols.columns import display_width


async def test_keys_do_not_clear_an_announcement_before_it_can_be_read(world, screen):
    await screen.press(b":play expert\r")
    screen.terminal.session.tell(Announcement("Back at nine"))
    for keys in (b"f", b"jf", b"lf"):
        await screen.press(keys)
        world.clock.advance(5)
    assert "From the operator: Back at nine" in screen.text
    world.clock.advance(5)
    await screen.press(b"f")
    assert "operator" not in screen.text


@pytest.mark.parametrize("word", ["restarting", "再起動します"])
async def test_a_long_announcement_is_wrapped_between_words_in_line_mode(world, word):
    terminal = world.connect()
    terminal.session.tell(Announcement(" ".join([word] * 40)))
    first, *rest, prompt = terminal.pushed().lstrip().splitlines()
    assert first.startswith("* From the operator: ") and all(line.startswith("  ") for line in rest)
    assert max(map(display_width, [first, *rest])) < 80 and prompt == "> "
    assert " ".join([first, *rest]).split().count(word) == 40
