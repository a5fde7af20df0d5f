"""Activities and runs come back from their snapshots, including those that earlier formats stored."""

import json

import pytest

from server.games.table import GAMES
from server.games.text_game import TextGame
from server.play.events.base import VerbatimText
from server.play.persistence.data import Player, UnrankedReason
from server.play.persistence.player_state import PlayerState
from server.play.persistence.snapshots import PlainSnapshot, RunSnapshot, SoloSnapshot
from server.play.replies import MOVED
from server.play.run import Run
from server.play.scene import Scene
from server.play.session import Session, SessionLifecycleStage

FORMAT_1_GAME = {
    "level": [5, 5, 2],
    "mines": "22",
    "first": [4, 4],
    "opened": "1000000",
    "flags": "0",
    "moves": 1,
    "no_guess": True,
    "category": "custom",
    "day": None,
    "started": 100.0,
    "turns": 1,
}


def through_json(snapshot):
    return json.loads(json.dumps(snapshot.pack()))


@pytest.mark.parametrize(
    ("stored", "reason"),
    [
        (None, None),
        ("you used hint", UnrankedReason.HINT),
        ("you used odds", UnrankedReason.ODDS),
        ("you used undo", UnrankedReason.UNDO),
        ("you paused it", UnrankedReason.PAUSED),
        ("you used json", UnrankedReason.JSON),
        ("this server's boards follow a seed", UnrankedReason.SEEDED),
        ("it was played from a code", UnrankedReason.KNOWN_BOARD),
        ("it was played from a code or a record", UnrankedReason.KNOWN_BOARD),
        ("you opened a record of this board", UnrankedReason.RECORD_OPENED),
        ("it was not your first try at this board", UnrankedReason.NOT_FIRST_TRY),
        ("the server's clock changed during it", UnrankedReason.CLOCK_CHANGED),
    ],
)
def test_each_sentence_that_formats_1_and_2_store_is_read_as_its_reason(stored, reason):
    assert SoloSnapshot.unpack(FORMAT_1_GAME | {"unranked": stored}).unranked is reason


def test_every_reason_survives_packing():
    game = SoloSnapshot.unpack(FORMAT_1_GAME | {"unranked": None})
    for reason in UnrankedReason:
        assert SoloSnapshot.unpack(through_json(game._replace(unranked=reason))).unranked is reason


@pytest.mark.parametrize(("clock_stood_still", "seconds"), [(False, 12), (True, 5)])
async def test_a_run_comes_back_as_it_was_at_its_snapshot(world, clock_stood_still, seconds):
    ann = world.connect()
    await ann.send("play 5x5-e5-22")
    world.clock.advance(5)
    await ann.send("f a2")
    board = ann.run.visible_board()
    snapshot = ann.run.snapshot()
    await ann.send("u a2")
    world.clock.advance(7)
    unpacked = RunSnapshot.unpack(through_json(snapshot))
    run = Run.restore(world.clock, unpacked, clock_stood_still=clock_stood_still)
    assert run.visible_board() == board._replace(seconds=seconds)
    assert (len(run.log), run.turns, run.pre_opened) == (1, 1, True)


async def test_a_guests_win_says_where_it_would_rank_even_after_a_restart(world):
    guest = world.connect()
    await guest.send("play 5x5-e5-1")
    await guest.send("play expert\nh15")
    world.clock.advance(30)
    await guest.clear()
    data = through_json(guest.session.snapshot())

    def rankings():
        return [game.result.ranking_if_named for game in PlayerState.unpack(data).history.entries]

    assert rankings() == [None, "expert"]
    for result, _, _ in data["games"]:
        del result["ranking_if_named"]  # Format 2 has no such key.
    assert rankings() == [None, None]


def test_a_player_is_the_same_under_another_name():
    assert {Player(1, "Ann"): "found"}[Player(1, "Bo")] == "found"
    assert Player(1, "Ann") != Player(2, "Ann")


class Clicker(TextGame):
    """A game that joins the saved ones by its two methods alone."""

    count = 0

    def play_input_line(self, line):
        if line != "+":
            return None
        self.count += 1
        self._session.save()
        return MOVED

    def scene(self):
        return Scene(self, "clicker", (), caption=VerbatimText(f"Count {self.count}."))

    def snapshot(self):
        return PlainSnapshot(type(self).__name__, {"count": self.count})

    @classmethod
    def restore(cls, session, snapshot):
        game = cls(session)
        game.count = snapshot.values["count"]
        return game


async def test_any_activity_with_snapshot_and_restore_comes_back_with_login(
    make_world, tmp_path, monkeypatch
):
    monkeypatch.setitem(GAMES, "clicker", Clicker)
    first = make_world(data=tmp_path / "data")
    ann = await first.person("Ann")
    await ann.send("play clicker\n+\n+")
    ann.drop()
    assert ann.session.stage is SessionLifecycleStage.ENDED
    await first.store.flush()
    second = make_world(data=tmp_path / "data")
    assert "Count 2." in await second.connect().send(f"login {ann.key}")


@pytest.mark.parametrize(
    ("name", "line", "stage"),
    [
        (None, "play", SessionLifecycleStage.ENDED),
        (None, "ticket", SessionLifecycleStage.WAITING),
        ("Ann", "play", SessionLifecycleStage.ENDED),
        ("Ann", "play marks", SessionLifecycleStage.ENDED),
        ("Ann", "learn", SessionLifecycleStage.ENDED),
        ("Ann", "coop", SessionLifecycleStage.DETACHED),
    ],
)
async def test_a_drop_keeps_a_session_only_if_it_holds_what_the_store_does_not(world, name, line, stage):
    player = await world.person(name) if name else world.connect()
    await player.send(line)
    player.drop()
    assert player.session.stage is stage


async def test_a_session_that_has_ended_takes_no_connection(world):
    session = Session(world.hub)
    session.end()
    with pytest.raises(AssertionError, match="cannot go from"):
        session.attach(world.connect().frontend)
