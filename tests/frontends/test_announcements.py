from server.play.events.notices import Announcement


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
