"""One connection's place in the world: who they are, and the one thing that they are doing."""

from random import Random
from typing import TypeAlias

from ..engine.dig import DigGame
from ..engine.marks import MarksGame
from .hub import Hub
from .ports import Link
from .records import Player, Progress, Tally
from .room import Member, News, Room, Topic
from .solo import SoloGame
from .timed import Board


class MarksSetup:
    """`marks`, before the player has said how many mines."""

    __slots__ = ()


Original: TypeAlias = MarksGame | DigGame | MarksSetup
Activity: TypeAlias = Original | SoloGame | Member | None  # None is the lobby


class Session:
    __slots__ = (
        "_boards_made",
        "_notice",
        "activity",
        "address",
        "automated",
        "closes_after_game",
        "daily_seen",
        "guest_tallies",
        "hub",
        "knows_moves",
        "link",
        "number",
        "player",
        "said_at",
    )

    def __init__(self, hub: Hub, link: Link, address: str) -> None:
        self.hub, self.link, self.address = hub, link, address
        self.number = next(hub.session_numbers)
        self.activity: Activity = None
        self.player: Player | None = None
        self.closes_after_game = False
        self.automated = False
        self.knows_moves = False
        self.daily_seen = ""
        self.guest_tallies: dict[str, Tally] = {}
        self.said_at: tuple[float, ...] = ()
        self._boards_made = 0
        self._notice: str | None = None

    # What a view may ask

    @property
    def room(self) -> Room | None:
        return self.activity.room if isinstance(self.activity, Member) else None

    def board(self) -> Board | None:
        match self.activity:
            case SoloGame() as solo:
                return solo.board(self.hub.clock.today())
            case Member() as member:
                return member.room.board(member)
        return None

    def take_news(self) -> list[News]:
        notice, self._notice = self._notice, None
        news = [News(0, Topic.EVENT, notice, None)] if notice else []
        if isinstance(self.activity, Member):
            news += self.activity.room.catch_up(self.activity)
        return news

    def is_entertained(self) -> bool:
        return isinstance(self.activity, Member) and self.activity.room.entertains(self.activity)

    # What a room may ask

    def wake(self) -> None:
        self.link.wake()

    def turn_out(self, reason: str) -> None:
        self.activity, self._notice = None, reason
        self.wake()

    # Changing activity

    def board_random(self) -> Random:
        self._boards_made += 1
        return self.hub.board_random(self.number, self._boards_made)

    def begin(self, activity: Activity) -> None:
        """Give up the current activity for another. Leaving a begun game is a loss."""
        left, self.activity, self.closes_after_game, self._notice = self.activity, activity, False, None
        if isinstance(left, Member):
            self.hub.lobby.leave(left)
        elif isinstance(left, SoloGame) and left.timed.started is not None and not left.timed.over:
            left.timed.resign()
            self.record(left)
        if isinstance(left, SoloGame) or isinstance(activity, SoloGame):
            self.save()

    def leave_original(self) -> None:
        if isinstance(self.activity, Original):
            self.begin(None)

    def become(self, player: Player) -> None:
        """Take a name, and keep the current activity."""
        if self.player:
            del self.hub.online[self.player]
        self.player, self.hub.online[player] = player, self
        if isinstance(self.activity, Member) and self.activity.player != player:
            self.activity.room.rename(self.activity, player)

    def step_away(self) -> None:
        """Stop being this player. A name keeps its unfinished game or its seat, for `login`."""
        if isinstance(self.activity, Member):
            self.hub.lobby.drop(self.activity)
        if self.player:
            del self.hub.online[self.player]
        self.activity = self.player = None

    # Keeping

    def record(self, solo: SoloGame) -> None:
        result = solo.settle(named=self.player is not None)
        if self.player:
            self.hub.store.keep_result(self.player, result)
        else:
            tally = self.guest_tallies.get(result.category, Tally())
            self.guest_tallies[result.category] = tally.plus(result)

    def progress(self) -> Progress:
        solo = self.activity
        unfinished = solo.save() if isinstance(solo, SoloGame) and not solo.timed.over else None
        return Progress(self.daily_seen, unfinished)

    def save(self) -> None:
        """Call after every change to a solo game. It reaches the disk within a moment."""
        if self.player:
            self.hub.store.keep_progress(self.player, self.progress())

    async def saved(self) -> bool:
        """Wait for the disk, before telling the player something that a crash must not undo."""
        self.save()
        return not self.player or await self.hub.store.flush()
