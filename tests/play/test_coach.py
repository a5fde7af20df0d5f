"""Pausing, undoing, retrying, reviewing and replaying."""

import re
import sqlite3
from contextlib import closing
from random import Random

import pytest

from server.engine.classic import Move
from server.engine.grid import cells_in, sample_cells
from server.play.language.notation import cell_name
from tests.frontends.screens import full_screen
from tests.solver.test_review import brute_force
from tests.support.world import World

# Row a is hidden, with mines at a2 and a5 over a row of 1s.
WALL = "play 6x5-e1-12"


async def after(bot, lines):
    return [await bot.ask(line) for line in lines.split("|")][-1]


async def play_carelessly(world, bot, random):
    """Play to the end, a move or a sweep a line. Returns the board and the clock at each number of moves."""
    grid, seen = bot.game.level.grid, {}
    reply = await bot.ask("look")
    while True:
        seen.setdefault(bot.game.moves, reply["game"])
        if reply["game"]["state"] != "playing":
            return seen
        world.clock.advance(random.randrange(1, 3000) / 1000)
        verb = random.choice(["d", "d", "d", "f", "f", "u", "sweep"])
        likely = bot.game.field.safe if verb == "d" else bot.game.field.mines
        cell = next(cells_in(sample_cells(likely if random.random() < 0.85 else grid.all_cells, 1, random)))
        reply = await bot.ask(verb if verb == "sweep" else f"{verb} {cell_name(grid, cell)}")


@pytest.mark.parametrize("start", ["play 5x5/5 random|c3", "race 5x5/5 lives 3|start"])
async def test_each_step_of_a_replay_is_the_board_as_it_was(make_world, start):
    world = make_world(seed=1)
    random, bot = Random(1), await world.bot()
    for _ in range(12):
        await after(bot, start)
        world.clock.advance(3 if bot.room else 0)
        seen = await play_carelessly(world, bot, random)
        steps, record_id = max(seen), seen[max(seen)]["id"]
        reply = await bot.ask(f"replay {record_id.lower()}")
        assert (reply["replay"]["id"], reply["replay"]["step"], reply["replay"]["steps"]) == (
            record_id,
            0,
            steps,
        )
        for step in random.sample(sorted(seen), len(seen)):
            distance = step - reply["replay"]["step"]
            reply = await bot.ask(f"next {distance}" if distance >= 0 else f"back {-distance}")
            assert reply["replay"]["step"] == step
            for field in "rows", "state", "lives", "seconds":
                assert reply["game"][field] == seen[step][field]
        assert (await bot.ask("next 9999"))["replay"]["step"] == steps
        assert (await bot.ask("back 9999"))["replay"]["step"] == 0


async def test_the_replay_of_a_game_that_was_left_ends_as_a_loss(world):
    game = (await after(await world.bot(), f"{WALL}|a3|play|replay|next"))["game"]
    assert (game["state"], game["rows"][0]) == ("lost", ".*1.*.")


async def test_a_review_lists_each_move_as_brute_force_judges_it(make_world):
    world = make_world(seed=1)
    random, bot, kinds = Random(2), await world.bot(), set()
    for _ in range(25):
        await after(bot, "play 5x5/4 random|b2")
        await play_carelessly(world, bot, random)
        game, log = bot.game, list(bot.run.log)
        game = type(game)(game.level, game.layout)
        moves = (await bot.ask("review"))["review"]["moves"]
        assert [move["seconds"] for move in moves] == [step.seconds for step in log]
        for move, step in zip(moves, log, strict=True):
            expected = None, None, None
            if move["move"] in ("dig", "chord"):
                expected = (*brute_force(game, step.cell), True) if game.opened else ("safe", 0, True)
                assert (move["move"] == "chord") == bool(game.opened >> step.cell & 1)
            assert (move["verdict"], move["chance"], move["exact"]) == expected
            kinds.add(move["move"])
            game.play([Move(step.verb, step.cell)])
    assert kinds == {"dig", "chord", "flag", "unflag"}


async def test_a_loss_says_whose_fault_it_was_and_what_to_do(world):
    player = world.connect()
    await player.send(WALL)
    shown = await player.send("a2")
    assert "A blunder: a2 was provably a mine, and a3 was provably safe." in shown
    assert "That is the 1-1 pattern." in shown
    assert "You solved 1 of its 5 3BV" in shown and all(word in shown for word in ("retry", "undo", "review"))
    assert "!* +" in shown and ">1>1" in shown


async def test_no_line_of_a_marked_board_passes_for_the_prompt(world):
    player = world.connect()
    for line in WALL, "hint", "a2", "review", "replay", "next mistake", "learn", "a2":
        assert (await player.send(line)).count("\n> ") == 1


@pytest.mark.parametrize(
    ("lines", "offer"),
    [
        (f"{WALL}|a2", "Type retry, undo or review."),
        (f"{WALL}|a2|undo|a5", "Type retry, undo or review (of the first loss)."),
        (f"{WALL}|{'f a1 u a1 ' * 61}|a2", "Type retry."),
        ("daily|{mine}", "Type review."),
    ],
)
async def test_a_loss_offers_only_what_would_work(world, lines, offer):
    bot = await world.bot()
    for line in lines.split("|"):
        reply = await bot.ask(bot.mines()[0] if line == "{mine}" else line)
    assert f"3BV. {offer}\n" in reply["text"]
    for command in "review", "undo":
        assert (await bot.ask(command))["ok"] == (command in offer)


@pytest.mark.parametrize(("slip", "is_its_own"), [("f a1", True), ("a2", False)])
async def test_a_win_after_undo_names_its_record_unless_that_is_of_a_loss(world, slip, is_its_own):
    reply = await after(await world.bot(), f"{WALL}|{slip}|undo|a1 a3 a4 a6")
    assert (reply["game"]["id"] in reply["text"]) == is_its_own


async def test_the_verdict_on_an_expert_loss_stays_on_a_screen_of_24_lines(world):
    player = world.connect()
    await player.send("play expert")
    await player.send("h8")
    screen = (await player.send(player.mines()[0])).splitlines()[-24:]
    assert max(map(len, screen)) < 80 and any(line.startswith("a ") for line in screen)
    assert "was provably safe" in screen[-2] and "retry, undo, review" in screen[-3]


async def test_a_coin_flip_is_not_blamed(world):
    bot = await world.bot()
    reply = await after(bot, "play 5x5-e5-85|a1")
    assert "Not your fault. A 50/50 that nobody could have avoided" in reply["text"]


async def test_a_review_reads_like_a_coach_and_leaves_you_where_you_are(world):
    player = world.connect()
    await player.send(WALL)
    world.clock.advance(7.5)
    await player.send("a3 a5")
    await player.send("play expert")
    shown = await player.send("review")
    assert "1 safe, 0 forced guesses, 0 needless guesses and 1 blunder" in shown
    assert "7.5 s before move 1 (a3)" in shown and "Worst moment: move 2, a5." in shown
    assert "\na  . . 1" in shown and "!" in shown
    assert player.game.level.mines == 99


async def test_full_screen_draws_the_worst_moment_with_its_proof_however_far_apart(world):
    screen = await full_screen(world)
    cells = [(0, 1), (0, 4), (14, 28), (14, 29), (15, 27), (14, 27)]  # a wall, and a pocket at p29 and p30
    mines = sum(1 << y * 30 + x for y, x in cells)
    await screen.press(f":play 30x16-h8-{mines:x}\r:o30\re".encode())
    seen = screen.text
    await screen.press(b"\x1b[F")
    rows = {line[1]: line for line in (seen + "\n" + screen.text).split("\n") if line[2:3] == " "}
    assert "Worst moment" in seen and "[!" in rows["o"] and "+" in "".join(rows[row] for row in "ap")


async def test_full_screen_follows_a_replay_across_a_board_that_scrolls(world):
    screen = await full_screen(world)
    await screen.press(
        f":play 60x26-h8-{1 | 1 << 60 * 26 - 1 | 1 << 60 * 26 - 3:x}\r:f z60 a1 d z58\rp".encode()
    )
    for cell in "z60", "a1", "z58":
        await screen.press(b"\x1b[C")
        assert screen.cursor == cell


async def test_next_mistake_stops_just_before_each_one(world):
    bot = await world.bot()
    await after(bot, "play 7x6-d4-204004030a5|f a1|b2 c2 c7 d7 d1 c1 a4 a2 a3")
    moves = (await bot.ask("review"))["review"]["moves"]
    mistakes = [step for step, move in enumerate(moves) if move["verdict"] in ("needless", "blunder")]
    await bot.ask("replay")
    stops = [await bot.ask("next mistake") for _ in range(len(mistakes) + 1)]
    assert [stop["replay"]["step"] for stop in stops] == [*mistakes, mistakes[-1]]
    assert "Next comes" in stops[0]["text"] and "no mistake" in stops[-1]["text"]


async def test_full_screen_steps_with_arrows_and_plays_at_the_real_pace(world):
    screen = await full_screen(world)
    await screen.press(f":{WALL}\r".encode())
    for cell in "a3", "a4", "a2":
        world.clock.advance(2)
        await screen.press(f":{cell}\r".encode())
    await screen.press(b"p\x1b[C\x1b[C\x1b[D")
    assert "Move 1 of 3" in screen.text
    await screen.press(b" ")
    for wait, step in (1.9, 1), (0.2, 2), (2, 3):
        world.clock.advance(wait)
        screen.catch_up()
        assert f"Move {step} of 3" in screen.text
    await screen.press(b" m")
    screen.terminal.drop()
    assert not world.clock.pending()


async def test_line_mode_redraws_a_replay_as_it_plays(world):
    player = world.connect()
    for line in WALL, "a3", "a2", "replay", "next auto":
        world.clock.advance(1)
        await player.send(line)
    world.clock.advance(1)
    assert "Move 1 of 2: a3" in player.pushed()


@pytest.mark.parametrize(("typed", "speed"), [("2", 2), ("0.25", 0.25), (",5", 0.5), ("8x", 8), ("X4", 4)])
async def test_a_replay_plays_at_the_speed_asked_for(world, typed, speed):
    bot = await world.bot()
    for line in WALL, "f a5", "a3", "a2":
        await bot.ask(line)
        world.clock.advance(8)
    await after(bot, f"replay|next|next auto {typed}")
    world.clock.advance(7.5 / speed)
    reply = await bot.ask("look")
    assert (reply["replay"]["step"], reply["game"]["seconds"]) == (1, 15.5)
    world.clock.advance(0.5 / speed)
    assert (await bot.ask("look"))["replay"]["step"] == 2
    for bad in "0", "0.2", "9", "nan", "-1", "2 2":
        assert (await bot.ask(f"next auto {bad}"))["error"] == "bad_argument"


async def test_retry_and_play_id_start_the_board_again_unranked(world):
    player = await world.person("ann")
    await player.send("play")
    await player.send("e5")
    layout = player.game.layout
    await player.send(player.mines()[0])
    record_id = player.run.record_id
    for detour, line in ("look", "retry"), ("puzzle", "retry"), ("play expert", f"play {record_id.lower()}"):
        await player.send(detour)
        await player.send(line)
        game = player.game
        assert (game.layout, game.opened, game.moves) == (layout, layout.opening_cells, 0)
        world.clock.advance(5)
        assert "Unranked" in await player.clear()


async def test_a_game_played_on_from_a_replay_does_not_rank(world):
    player = world.connect()
    await player.send("name ann\nplay expert\ne5\nplay\nreplay\nnext\nretry")
    assert player.game.moves == 1
    world.clock.advance(5)
    assert "Unranked: it was played from" in await player.clear()


async def test_retry_in_a_replay_plays_on_from_the_step_shown(world):
    bot = await world.bot()
    shown = await after(bot, f"{WALL}|a3|f a2|a5|replay|next 2")
    reply = await bot.ask("retry")
    assert "replay" not in reply and reply["game"]["rows"] == shown["game"]["rows"]
    assert (await bot.ask("a1 a4 a6"))["game"]["state"] == "won"
    assert [move["cell"] for move in (await bot.ask("review"))["review"]["moves"]] == [
        "a3",
        "a2",
        "a1",
        "a4",
        "a6",
    ]


async def test_a_pause_stops_the_clock_hides_the_board_and_refuses_play(world):
    bot = await world.bot()
    before = (await after(bot, f"{WALL}|f a2"))["game"]["rows"]
    world.clock.advance(2)
    await bot.ask("pause")
    world.clock.advance(60)
    for line in "a3", "hint", "odds", "undo", "pause", "look a3":
        reply = await bot.ask(line)
        assert reply["error"] == "paused"
        assert (reply["game"]["paused"], reply["game"]["seconds"]) == (True, 2)
        assert set("".join(reply["game"]["rows"])) == {"."}
    await bot.ask("resume")
    world.clock.advance(1)
    game = (await bot.ask("look"))["game"]
    assert (game["paused"], game["seconds"], game["rows"]) == (False, 3, before)


async def test_line_mode_says_that_a_board_is_paused(world):
    player = world.connect()
    assert "paused" in [await player.send(line) for line in (WALL, "pause", "look")][-1]


async def test_in_words_only_what_has_changed_is_said(world):
    player = world.connect()
    await player.send(f"quiet on\n{WALL}")
    for line in "pause", "resume":
        assert not re.search(r"\b[a-e]\d", await player.send(line))
    await player.send("a2")
    assert (await player.send("undo")).startswith("a2 is hidden.\n")
    assert "Lesson 1" in await player.send("learn")
    assert "Lesson 1" not in await player.send("a1")


@pytest.mark.parametrize("lines", ["pause|resume", "f {mine}|undo", "{mine}|undo"])
async def test_a_paused_or_undone_game_never_ranks_even_after_a_login(world, lines):
    player = await world.person("ann")
    await player.send("play expert")
    await player.send("e5")
    for line in lines.format(mine=player.mines()[0]).split("|"):
        shown = await player.send(line)
        assert line not in ("pause", "undo") or "unranked" in shown
    await player.send("quit")
    again = world.connect()
    await again.send(f"login {player.key}")
    world.clock.advance(5)
    assert "Unranked" in await again.clear()
    await again.send("json")
    assert (await again.ask("scores expert"))["scores"] == []
    assert (await again.ask("stats"))["stats"]["played"] == 1


async def test_a_pause_survives_a_crash(tmp_path):
    first = World(tmp_path / "data")
    bot = await first.bot("ann")
    await bot.ask(WALL)
    first.clock.advance(4)
    await bot.ask("pause")
    with (
        closing(sqlite3.connect(tmp_path / "data")) as live,
        closing(sqlite3.connect(tmp_path / "left")) as left,
    ):
        live.backup(left)  # what a kill would leave
    await first.store.close()
    second = World(tmp_path / "left", clock=first.clock)
    first.clock.advance(100)
    again = await second.bot()
    game = (await again.ask(f"login {bot.key}"))["game"]
    assert (game["paused"], game["seconds"]) == (True, 4)
    assert (await again.ask("resume"))["game"]["seconds"] == 4
    await second.store.close()


async def test_undo_takes_back_a_line_at_a_time_but_never_the_first_cell(world):
    bot = await world.bot()
    await bot.ask("play expert")
    await bot.ask("f a1 d h8 f a2 a3")
    grid, opening = bot.game.level.grid, bot.game.opened
    safe = [cell for cell in bot.safe_cells() if cell[0] != "a"]
    boards = [(await bot.ask(line))["game"]["rows"] for line in ("look", f"f {safe[0]}", " ".join(safe[1:4]))]
    assert [(await bot.ask("undo"))["game"]["rows"] for _ in range(2)] == boards[1::-1]
    await bot.ask("undo")
    assert (bot.game.opened, bot.game.flags, len(bot.run.log)) == (opening, 1 << grid.cell_at(0, 0), 2)
    assert (await bot.ask("undo"))["error"] == "no_undo"


async def test_an_undone_loss_is_counted_and_recorded_once_as_it_first_ended(world):
    bot = await world.bot("ann")
    lost = await after(bot, f"{WALL}|a3|a4 a2")
    world.clock.advance(30)
    game = (await bot.ask("undo"))["game"]
    assert (game["state"], game["seconds"], game["rows"][0]) == ("playing", 0, "..1...")
    assert (await bot.ask("a1 a4 a6"))["game"]["state"] == "won"
    assert not (await bot.ask("undo"))["ok"]
    assert (await bot.ask("review"))["review"]["id"] == lost["game"]["id"]
    assert (await bot.ask("stats"))["stats"]["played"] == 1
    history = (await bot.ask("history"))["history"]
    assert [(each["id"], each["state"]) for each in history] == [(lost["game"]["id"], "lost")]


@pytest.mark.parametrize("start", ["daily", "race intermediate"])
async def test_nothing_gives_a_secret_board_away(world, start):
    loser, other = await world.bot("ann"), await world.bot("bob")
    if room := (await loser.ask(start))["room"]:
        await other.ask(f"join {room['code']}")
        await loser.ask("start")
        world.clock.advance(3)
    lost = (await loser.ask(loser.mines()[0]))["game"]
    for line in "undo", "retry", f"play {lost['id']}", f"ghost {lost['id']}":
        assert not (await loser.ask(line))["ok"]
    for command in "review", "replay", "play", "ghost":
        assert not (await other.ask(f"{command} {lost['id']}"))["ok"]
    assert (await loser.ask("review"))["ok"]
    end = (await after(loser, "replay|next 999"))["game"]
    assert end["rows"] == lost["rows"] and "".join(end["rows"]).count("*") == 1 and "code" not in end
    for line in "retry", "back 999|retry":
        assert not (await after(loser, line))["ok"]


async def test_a_replay_that_is_open_shows_its_mines_once_they_are_no_secret(world):
    bot = await world.bot()
    await bot.ask("daily")
    await after(bot, f"{bot.mines()[0]}|replay")
    world.clock.advance(24 * 60 * 60)
    assert "".join((await bot.ask("next"))["game"]["rows"]).count("*") == 40


async def test_not_even_its_winner_can_race_the_ghost_of_todays_daily(world):
    bot = await world.bot()
    await bot.ask("daily")
    await bot.clear()
    assert (await bot.ask(f"ghost {bot.run.record_id}"))["error"] == "secret"


async def test_the_daily_cannot_be_retried_while_it_is_being_played(world):
    bot = await world.bot()
    assert (await after(bot, "daily|retry"))["error"] == "secret"
