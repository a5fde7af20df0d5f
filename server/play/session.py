"""A player, and the connection that they are on for the moment."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random

from .activity import Activity
from .counters import MetricCounters
from .events.base import DisconnectReason, Event, Goodbye
from .events.games import HowToMove
from .events.players import TicketShown
from .hub import Hub
from .link import Link
from .lobby import Lobby
from .persistence.data import LearningProgress, Player, Progress, SavedGame
from .persistence.guest_history import GuestHistory
from .players.identity import Identity
from .players.registry import SessionRegistry
from .replies import Reply

_NO_CHOICES: Mapping[str, bool] = {}
_NO_STUDY = LearningProgress()
_MOST_NOTICES = 8


class Session(Identity):
    """A player: who they are, and the one thing that they are doing.

    It begins as a guest's, with a connection. It outlives that while it has a ticket, or a name with
    something that the store does not keep, such as a seat, and `login` can attach another.
    """

    __slots__ = (
        "_notices",
        "activity",
        "choices",
        "closes_after_game",
        "daily_seen",
        "guest_history",
        "set_aside",
        "study",
    )
    _link: "Link[Session] | None"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.activity: Activity = hub.shared(Lobby)
        self.closes_after_game = False
        self.daily_seen = ""
        self.set_aside: SavedGame | None = None  # an unfinished daily
        self.choices = _NO_CHOICES  # the preferences that they have set
        self.guest_history: GuestHistory | None = None
        self.study = _NO_STUDY
        self._notices: tuple[Event, ...] = ()

    # The connection

    @property
    def connected(self) -> bool:
        return self._link is not None

    @property
    def link(self) -> "Link[Session]":
        assert self._link, "a session that is detached gives no commands"
        return self._link

    def attach(self, link: "Link[Session]") -> None:
        """Any older connection is told, and closed."""
        self._dismiss(DisconnectReason.REPLACED)
        if self.ticket_hash or self.player:
            self._sessions.stop_waiting(self)
        self._link, link.session = link, self
        self.hub.online += 1
        self._apply_choices()
        self.activity.reattached()

    def detach(self, dropped: bool) -> None:
        """The connection has gone: `dropped`, unless the player meant it to."""
        address = self.link.address
        self._let_go_of_link()
        held = bool(self.player or (self.ticket_hash and dropped)) and self.activity.hold(dropped)
        if self.ticket_hash:
            if not (held or self.activity.waits_unheld):
                self.vacate()
            self.wait_for_login(address)
        elif self.player and dropped and self.activity.waits_for_a_name:
            self.wait_for_login(address)
        elif not held:
            self.end()

    def wait_for_login(self, address: str) -> None:
        self._sessions.wait(self, address)

    def end(self, why: DisconnectReason = DisconnectReason.REPLACED) -> None:
        """A name's unfinished game stays in the store, for `login`."""
        self.vacate()
        self._dismiss(why)
        self.end_ticket()
        self._let_go_of_name()
        self.guest_history = None

    def replace_with_guest(self) -> None:
        """End this session, and give its connection a new one."""
        link, guest = self.link, Session(self.hub)
        self.vacate()
        self._let_go_of_link()
        self.end()
        guest.daily_seen = self.daily_seen  # a board cannot be unseen
        guest.attach(link)

    def wake(self) -> None:
        if self._link:
            self._link.wake()

    def _dismiss(self, why: DisconnectReason) -> None:
        if link := self._link:
            self._let_go_of_link()
            Session(self.hub).attach(link)  # so that its end takes nothing from this one
            link.hang_up(Goodbye(why))

    def _let_go_of_link(self) -> None:
        if self.player or self.ticket_hash:
            self._remember_identities()
        self._link = None
        self.hub.online -= 1

    # The activity

    @property
    def in_lobby(self) -> bool:
        return self.activity is self.hub.shared(Lobby)

    def begin(self, activity: Activity | None = None) -> Event | None:
        """Give up the current activity for another, or for the lobby. Returns what to say of leaving it."""
        left = self._replace(activity)
        farewell = left.leave()
        self.unrank_if_ineligible()
        if left.saved() or self.activity.saved():
            self.save()
        return farewell

    def finish(self, ending: Event) -> Reply:
        """The end of a game that leaves no board to look at."""
        self.hub.shared(MetricCounters).games_finished += 1
        closes = self.closes_after_game
        self.begin()
        return Reply(ending, closes=closes)

    def leave_line_mode_game(self) -> None:
        if self.activity.needs_line_mode:
            self.begin()

    def vacate(self) -> None:
        """Go to the lobby without giving anything up."""
        self._replace(None).drop()

    def evict(self, notice: Event | None) -> None:
        """The activity has let go of the player."""
        self._replace(None)
        if notice:
            self.tell(notice)
        if not (self._link or self.ticket_hash):
            self.end()

    def tell(self, notice: Event) -> None:
        """News for this player alone. A game whose text is exact is never interrupted."""
        if not self.activity.needs_line_mode:
            self._notices = (*self._notices, notice)[-_MOST_NOTICES:]
            self.wake()

    def take_news(self) -> list[Event]:
        news = self.activity.take_news()
        if self._notices:
            news, self._notices = [*self._notices, *news], ()
        return news

    def instructions(self) -> HowToMove | None:
        """Only the first game of a connection says how to move."""
        known, self.link.knows_moves = self.link.knows_moves, True
        return None if known else HowToMove()

    def board_random(self) -> Random:
        self.link.boards_made += 1
        return self.hub.board_random(self.link.number, self.link.boards_made)

    def unrank_if_ineligible(self) -> None:
        if self.hub.seed is not None:
            self.activity.unrank("this server's boards follow a seed")
        if self.link.automated:
            self.activity.unrank("you used json")

    def _replace(self, activity: Activity | None) -> Activity:
        left, self.activity = self.activity, activity or self.hub.shared(Lobby)
        self.closes_after_game, self._notices = False, ()
        return left

    # Who they are

    def become(self, player: Player) -> None:
        """Take a name, and keep the current activity."""
        self._take_name(player)
        self.activity.renamed()

    def offer_ticket(self) -> TicketShown | None:
        """For a guest who has just taken a seat, and can read it now and scroll back to it later."""
        is_useful = not self.player and self.link.display.shows_lines
        return TicketShown(self.ticket(), asked=False) if is_useful else None

    # What is kept

    def choose(self, preference: str, on: bool) -> None:
        self.choices = {**self.choices, preference: on}
        self._apply_choices()
        self.save()

    def _apply_choices(self) -> None:
        if self._link and self.choices:
            self._link.preferences = replace(self._link.preferences, **self.choices)

    def note_study(self, **changes: int) -> None:
        self.study = self.study._replace(**changes)
        self.save()

    def progress(self) -> Progress:
        return Progress(self.daily_seen, self.activity.saved(), self.set_aside, self.choices, self.study)

    def load_progress(self, progress: Progress) -> None:
        """Go on from where a name was, but for its game. What they had as a guest is not the name's."""
        self.daily_seen = max(self.daily_seen, progress.daily_seen)
        self.set_aside, self.choices, self.guest_history = progress.set_aside, progress.choices, None
        self.study = progress.study
        self._apply_choices()

    def save(self) -> None:
        """It reaches the disk within a moment."""
        if self.player:
            self.hub.store.save_progress(self.player, self.progress())

    async def saved(self) -> bool:
        """Wait for the disk, before telling the player something that a crash must not undo."""
        self.save()
        return not self.player or await self.hub.store.flush()


# The key to `hub.shared` for the sessions that `login` can reach.
Sessions: Callable[[Hub], SessionRegistry[Session]] = SessionRegistry
