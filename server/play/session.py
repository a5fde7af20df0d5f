"""A player, and the connection that they are on for the moment."""

from random import Random

from .activity import Activity
from .events.base import Event, Goodbye, Parting
from .events.games import HowToMove
from .hub import Hub
from .lobby import Lobby
from .ports import StoreError
from .preferences import Preferences
from .records import Player, Progress, Result, Tally
from .replies import Reply

_DEFAULTS = Preferences()


class Link:
    """A connection, as the game sees it, with all that stays with it when it passes to another session."""

    __slots__ = (
        "address",
        "automated",
        "boards_made",
        "knows_moves",
        "number",
        "preferences",
        "said_at",
        "session",
    )
    session: "Session"

    def __init__(self, hub: Hub, address: str) -> None:
        self.address, self.number = address, next(hub.link_numbers)
        self.preferences = _DEFAULTS
        self.automated = False  # it has asked for JSON
        self.knows_moves = False
        self.boards_made = 0
        self.said_at: tuple[float, ...] = ()
        Session(hub).attach(self)

    def wake(self) -> None:
        """There may be something new to show."""
        raise NotImplementedError

    def hang_up(self, goodbye: Goodbye) -> None:
        raise NotImplementedError

    def dialled(self) -> tuple[str, int]:
        """The host and port at which others can reach this server."""
        raise NotImplementedError

    def require_line_mode(self, what: str) -> None:
        raise NotImplementedError

    def use_json(self) -> None:
        raise NotImplementedError

    def use_screen(self, raw: bool) -> None:
        raise NotImplementedError


class Session:
    """A player: who they are, and the one thing that they are doing.

    It begins as a guest's, with a connection. It outlives that for as long as its activity waits for the
    player, and `login` can attach another.
    """

    __slots__ = (
        "_link",
        "_notice",
        "activity",
        "closes_after_game",
        "daily_seen",
        "guest_tallies",
        "hub",
        "player",
    )

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.player: Player | None = None
        self.activity: Activity = hub.shared(Lobby)
        self.closes_after_game = False
        self.daily_seen = ""
        self.guest_tallies: dict[str, Tally] = {}
        self._link: Link | None = None
        self._notice: Event | None = None

    # The connection

    @property
    def connected(self) -> bool:
        return self._link is not None

    @property
    def link(self) -> Link:
        assert self._link, "a session that is detached gives no commands"
        return self._link

    def attach(self, link: Link) -> None:
        """Any older connection is told, and closed."""
        self._dismiss(Parting.REPLACED)
        self._link, link.session = link, self
        self.activity.reattached()

    def detach(self) -> None:
        self._link = None
        if not (self.player and self.activity.hold()):
            self.end()

    def end(self, why: Parting = Parting.REPLACED) -> None:
        """A name's unfinished game stays in the store, for `login`."""
        self.vacate()
        self._dismiss(why)
        if self.player:
            del self.hub.shared(Sessions).by_player[self.player]
            self.player = None

    def wake(self) -> None:
        if self._link:
            self._link.wake()

    def _dismiss(self, why: Parting) -> None:
        if link := self._link:
            self._link = None
            Session(self.hub).attach(link)  # so that its end takes nothing from this one
            link.hang_up(Goodbye(why))

    # The activity

    @property
    def in_lobby(self) -> bool:
        return self.activity is self.hub.shared(Lobby)

    def begin(self, activity: Activity | None = None) -> Event | None:
        """Give up the current activity for another, or for the lobby. Returns what to say of leaving it."""
        left = self._replace(activity)
        farewell = left.leave()
        self.mind_ranking()
        if left.saved() or self.activity.saved():
            self.save()
        return farewell

    def finish(self, ending: Event) -> Reply:
        """The end of a game that leaves no board to look at."""
        closes = self.closes_after_game
        self.begin()
        return Reply(ending, closes=closes)

    def leave_lines_only_game(self) -> None:
        if self.activity.lines_only:
            self.begin()

    def vacate(self) -> None:
        """Go to the lobby without giving anything up."""
        self._replace(None).drop()

    def turn_out(self, notice: Event | None) -> None:
        """The activity has let go of the player."""
        self._replace(None)
        self._notice = notice
        if self._link:
            self._link.wake()
        else:
            self.end()

    def take_news(self) -> list[Event]:
        news = self.activity.take_news()
        if self._notice:
            news, self._notice = [self._notice, *news], None
        return news

    def instructions(self) -> HowToMove | None:
        """Only the first game of a connection says how to move."""
        known, self.link.knows_moves = self.link.knows_moves, True
        return None if known else HowToMove()

    def board_random(self) -> Random:
        self.link.boards_made += 1
        return self.hub.board_random(self.link.number, self.link.boards_made)

    def mind_ranking(self) -> None:
        if self.hub.seed is not None:
            self.activity.unrank("this server's boards follow a seed")
        if self.link.automated:
            self.activity.unrank("you used json")

    def _replace(self, activity: Activity | None) -> Activity:
        left, self.activity = self.activity, activity or self.hub.shared(Lobby)
        self.closes_after_game, self._notice = False, None
        return left

    # The name, and what it keeps

    def become(self, player: Player) -> None:
        """Take a name, and keep the current activity."""
        by_player = self.hub.shared(Sessions).by_player
        if self.player:
            del by_player[self.player]
        self.player, by_player[player] = player, self
        self.activity.renamed()

    def record(self, result: Result) -> None:
        if self.player:
            self.hub.store.keep_result(self.player, result)
        else:
            self.guest_tallies[result.category] = self.guest_tallies.get(result.category, Tally()).plus(
                result
            )

    def progress(self) -> Progress:
        return Progress(self.daily_seen, self.activity.saved())

    def save(self) -> None:
        """It reaches the disk within a moment."""
        if self.player:
            self.hub.store.keep_progress(self.player, self.progress())

    async def saved(self) -> bool:
        """Wait for the disk, before telling the player something that a crash must not undo."""
        self.save()
        return not self.player or await self.hub.store.flush()


class Sessions:
    """The session of each name that is connected, or is being waited for."""

    def __init__(self, hub: Hub) -> None:
        self._store = hub.store
        self.by_player: dict[Player, Session] = {}
        hub.chores.append(self._end_removed)

    async def _end_removed(self) -> None:
        try:
            removed = await self._store.removed(list(self.by_player)) if self.by_player else set()
        except StoreError:
            return
        for player in removed:
            if session := self.by_player.get(player):
                session.end(Parting.REMOVED)
