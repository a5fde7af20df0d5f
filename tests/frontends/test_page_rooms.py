"""What the page is told about a room, with no browser."""

from server.rooms.feed import CHAT_SHOWN

from .test_page import Mirror


async def open_room(world, command, *names):
    page = await Mirror.open(world)
    await page.send(command)
    friends = [await Mirror.open(world) for _ in names]
    for friend, name in zip(friends, names, strict=True):
        await friend.send(f"name {name}")
        await friend.send(f"join {page.terminal.room.code}")
    return page, *friends


def catch_up(page):
    page.read(page.terminal.frontend.push().decode())


async def test_chat_is_sent_a_message_at_a_time_and_again_whole_after_an_erasure(world):
    page, ada = await open_room(world, "race", "Ada")
    await ada.send("say rude")
    for _ in range(20):
        world.clock.advance(2)
        await page.send("say gg")
    assert page.last["chat"] == [20, [["guest1", "gg"]]]
    await page.send("mute Ada")  # Her message is further back than a terminal shows.
    assert page.parts["chat"] == [["guest1", "gg"]] * 20
    for number in range(CHAT_SHOWN):
        world.clock.advance(2)
        await page.send(f"say {number}")
    assert [words for _, words in page.parts["chat"]] == [str(number) for number in range(CHAT_SHOWN)]


async def test_everyone_sees_who_is_muted_and_who_is_host(world):
    page, _, bob = await open_room(world, "race", "Ada", "Bob")
    for command, muted, host in (
        ("mute Ada", ["Ada"], "guest1"),
        ("unmute Ada", [], "guest1"),
        ("host Ada", [], "Ada"),
    ):
        await page.send(command)
        catch_up(bob)
        assert (bob.parts["room"]["muted"], bob.parts["room"]["host"]) == (muted, host)


async def test_a_color_stays_with_its_player_and_a_free_one_is_used_again(world):
    page, ada, _ = await open_room(world, "coop", "Ada", "Bob")
    await ada.send("watch")
    catch_up(page)
    assert page.parts["room"]["colors"] == [0, 2]
    await ada.send("join")
    catch_up(page)
    assert page.parts["room"]["colors"] == [0, 2, 1]


async def test_between_rounds_a_watcher_gets_the_points_and_no_boards(world):
    page, ada, bob = await open_room(world, "race expert rounds 3 show", "Ada", "Bob")
    await page.send("watch")
    for winner in ada, bob:
        await page.send("start")
        world.clock.advance(4)
        await winner.send(" ".join(winner.terminal.safe_cells()[:3]))
        catch_up(page)
        assert len(page.parts["gallery"]) == 2
        await page.send("end")
        assert not page.parts["gallery"]
    rows = {row[3]: (row[2], row[5], row[6], row[8]) for row in page.parts["standings"]["rows"]}
    assert rows == {"Bob": ("1st", "+1", "1pt", "▲1"), "Ada": ("1st", "+0", "1pt", "")}


async def test_only_the_host_lets_a_projector_into_a_locked_room_and_never_one_that_was_kicked(world):
    host, ada = await open_room(world, "race", "Ada")
    room = host.terminal.frontend.session.activity.room
    await host.send("lock")
    projector = await Mirror.open(world)
    guest = projector.terminal.frontend.session
    request = f"\\projector {guest.ticket()}"
    await ada.send(request)
    await host.send("\\projector 33333-44444-66666")
    assert guest.in_lobby

    await host.send(request)
    catch_up(projector)
    assert projector.parts["address"] == f"/w/{room.code}" and projector.parts["room"]["locked"]
    assert projector.parts["room"]["host"] == "guest1"

    await host.send(f"kick {projector.parts['room']['name']}")
    await host.send(request)
    assert guest.in_lobby


async def test_a_projectors_request_takes_nobody_out_of_a_game(world):
    [host] = await open_room(world, "race")
    player = await Mirror.open(world)
    await player.send("play beginner")
    await host.send(f"\\projector {player.terminal.frontend.session.ticket()}")
    assert player.terminal.frontend.session.activity.kind == "solo"
