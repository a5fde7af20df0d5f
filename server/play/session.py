"""A player's session, which can outlive their connection.

The idea. A session is one player: who they are, their `PlayerState`, and the one `Activity` that they are
in. Every connection starts with a new guest's session. When the connection goes, the session stays for as
long as it holds something that the store does not, and `login` can attach another connection to it.
`NEXT_STAGES` lists every step of that life, and `detach` chooses among them.

There are four ways out of an activity:

    begin            The player leaves it for another, which gives it up: a begun game is lost.
    finish           It ends by itself, and leaves no board to look at.
    close_activity   The player is gone, but gives nothing up: a name's game stays in the store.
    evict            A room has removed the player, so the room needs no telling.

Invariants:

- A connection always has a session. One that loses its session is given a new guest's before it is hung
  up, so that its closing cannot harm the session that it had.
- A session has a name or a ticket, never both, and is in the registry exactly while it has one.
- A name has at most one session, and a session has a deadline exactly while it is WAITING.

Races. No method here waits except `flush`, so every step is complete before another connection runs. A
command that awaits the disk or a worker can be cancelled there, by a drop or by a login elsewhere, so it
changes the session wholly before or wholly after the wait. Cancelling `flush` does not cancel the write.
A room may call `on_evicted` from inside any call to the activity, so the session updates itself first.

Callbacks. A session has no task of its own, which keeps an idle one small. Its connection, its room and
its timer call it, and it calls `Link.wake` when there is something new to show.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from random import Random

from .activity import Activity, restore_activity
from .counters import GameAndRefusalCounters
from .events.base import DisconnectReason, Event, Goodbye
from .events.games import MovesExplained
from .events.players import TicketShown
from .hub import Hub
from .link import Link
from .lobby import Lobby
from .persistence.data import Player, UnrankedReason
from .persistence.journal import RoomAndTicketJournal
from .persistence.player_state import PlayerState
from .persistence.ticket_tracker import TicketChangeTracker
from .players.registry import AliasesAndIgnores, SessionRegistry
from .players.tokens import hash_key_or_ticket, new_ticket
from .replies import Reply

_NEW_PLAYER = PlayerState()  # Every new guest shares this, so it costs them no memory.
_MOST_NOTICES = 8
_MOST_ALIASES = 8


class SessionLifecycleStage(Enum):
    """The stage that a session has reached in its life."""

    DETACHED = auto()  # The session has no connection or timer: it is new, or a room holds a name's seat.
    CONNECTED = auto()
    WAITING = auto()  # The session has no connection, and ends unless `login` reaches it in time.
    ENDED = auto()


_DETACHED, _CONNECTED, _WAITING, _ENDED = SessionLifecycleStage
NEXT_STAGES = {
    _DETACHED: {_CONNECTED, _WAITING, _ENDED},
    _CONNECTED: {_DETACHED},
    _WAITING: {_CONNECTED, _ENDED},
    _ENDED: {_ENDED},  # A room and an operator may both end a session, and the second changes nothing.
}


class Session:
    """One player on this server: who they are, their state, and their current activity."""

    __slots__ = (
        "_link",
        "_notices",
        "activity",
        "closes_after_game",
        "hub",
        "player",
        "secret",
        "stage",
        "state",
        "ticket_tracker",
    )

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.stage = _DETACHED
        self.state = _NEW_PLAYER
        self.activity: Activity = hub.singleton(Lobby)
        self.player: Player | None = None
        self.ticket_tracker: TicketChangeTracker | None = None  # A guest has one while they have a ticket.
        self.secret: str | None = None  # The key or ticket, if this session has seen it. It is never stored.
        self.closes_after_game = False  # True while the player is in the game that their port opened with.
        self._link: Link[Session] | None = None
        self._notices: tuple[Event, ...] = ()

    # The connection

    @property
    def connected(self) -> bool:
        return self._link is not None

    @property
    def link(self) -> "Link[Session]":
        """Return the session's connection, which it always has while one of its commands runs."""
        assert self._link, "a session that is detached gives no commands"
        return self._link

    def attach(self, link: "Link[Session]") -> None:
        """Put the session on a connection, and hang up any older one."""
        self._hang_up(Goodbye(DisconnectReason.REPLACED))
        self._set_stage(_CONNECTED)
        self._link = link
        link.session = self
        self.hub.online += 1
        self._apply_preferences()
        self.activity.on_reconnected()
        self._mark_changed()

    def detach(self, *, dropped: bool) -> None:
        """Take the session off its connection, and decide whether it stays for `login` or ends.

        `dropped` says that the connection was lost, and not closed by the player's choice.
        """
        address = self.link.address
        self._release_link()
        if self.ticket_hash:
            if self.activity.room_code and not (dropped and self.activity.try_hold_place(dropped=True)):
                self.close_activity()
            self.keep_for_login(address)
        elif self.player and self.activity.try_hold_place(dropped=dropped):
            pass  # The room ends the session, through `on_evicted`, when it stops holding the place.
        elif self.player and dropped and self.has_memory_only_activity:
            self.keep_for_login(address)
        else:
            self.end()

    def keep_for_login(self, address: str) -> None:
        """Keep a detached session for a limited time, counted against the address that it left from."""
        self._set_stage(_WAITING)
        self._registry.set_login_deadline(self, address)

    def end(self, why: DisconnectReason = DisconnectReason.REPLACED, ban_ends: float | None = None) -> None:
        """End the session, and hang up its connection. A name's unfinished game stays in the store."""
        self.close_activity()
        self._hang_up(Goodbye(why, ban_ends=ban_ends))
        self._set_stage(_ENDED)
        self.revoke_ticket()
        self._release_name()
        # A guest's records can be found for as long as their history holds them.
        self.state = self.state._replace(history=None)

    def replace_with_guest(self, *, same_person: bool) -> None:
        """End this session, and give its connection a new guest's.

        A guest who is the `same_person` has still seen the daily board that this session saw.
        """
        link = self.link
        self.close_activity()
        self._release_link()
        self.end()
        guest = Session(self.hub)
        if same_person:
            guest.state = guest.state.with_daily_seen_by(self.state)
        guest.attach(link)

    def wake(self) -> None:
        """Tell the connection, if there is one, that there may be something new to show."""
        if self._link:
            self._link.wake()

    def _set_stage(self, stage: SessionLifecycleStage) -> None:
        assert stage in NEXT_STAGES[self.stage], f"a session cannot go from {self.stage} to {stage}"
        if self.stage is _WAITING:
            self._registry.cancel_login_deadline(self)
        self.stage = stage

    def _hang_up(self, goodbye: Goodbye) -> None:
        if link := self._link:
            self._release_link()
            Session(self.hub).attach(link)
            link.hang_up(goodbye)

    def _release_link(self) -> None:
        if self.player or self.ticket_hash:
            self._remember_identities()
        self._set_stage(_DETACHED)
        self._link = None
        self.hub.online -= 1

    # The activity

    @property
    def in_lobby(self) -> bool:
        return self.activity is self.hub.singleton(Lobby)

    @property
    def may_redial(self) -> bool:
        """Return whether the player is on a page or a client, which shows even a finished game again."""
        return self.state.inputs is not None

    @property
    def has_memory_only_activity(self) -> bool:
        """Return whether the player is alone in something worth resuming that no snapshot holds whole.

        A snapshot leaves out why a game or a puzzle was lost, and a page or a client may redial before it
        has shown that.
        """
        activity = self.activity
        if self.in_lobby or activity.room_code or activity.needs_line_mode:
            return False
        return not activity.supports_snapshots() or (self.may_redial and activity.is_finished)

    def switch_activity(self, activity: Activity | None = None) -> Event | None:
        """Leave the current activity for another, or for the lobby, and return what to say of leaving."""
        left = self._switch_to(activity)
        if self.state.inputs:
            self.state = self.state._replace(inputs=self.state.inputs.with_new_game_name())
        farewell = left.give_up()
        self.unrank_if_ineligible()
        if left.snapshot() or self.activity.snapshot():
            self.save()
        return farewell

    def finish_text_game(self, ending: Event) -> Reply:
        """End a game that leaves no board to look at, and return its last reply."""
        self.hub.singleton(GameAndRefusalCounters).games_finished += 1
        closes = self.closes_after_game
        self.switch_activity()
        return Reply(ending, closes=closes)

    def leave_line_mode_game(self) -> None:
        """Go to the lobby if the current game can be shown only in line mode."""
        if self.activity.needs_line_mode:
            self.switch_activity()

    def close_activity(self) -> None:
        """Go to the lobby without giving up the current activity, so that a saved game stays saved."""
        self._switch_to(None).release_resources()

    def on_evicted(self, notice: Event | None) -> None:
        """Go to the lobby because a room has removed the player, and tell them `notice`."""
        self._switch_to(None)
        if notice:
            self.tell(notice)
        if not (self._link or self.ticket_hash):
            self.end()

    def tell(self, notice: Event) -> None:
        """Queue news for this player alone, unless it would interrupt a game whose text is exact."""
        if not self.activity.needs_line_mode:
            self._notices = (*self._notices, notice)[-_MOST_NOTICES:]
            self.wake()

    def take_news(self) -> list[Event]:
        """Return the events that the player has not been shown, and mark them as shown."""
        news = self.activity.take_news()
        if self._notices:
            news = [*self._notices, *news]
            self._notices = ()
        return news

    def take_move_instructions(self) -> MovesExplained | None:
        """Return the event that says how to move, but only for the first game of a connection."""
        if self.link.knows_moves:
            return None
        self.link.knows_moves = True
        return MovesExplained()

    def board_random(self) -> Random:
        """Return the random generator for this connection's next board."""
        self.link.boards_made += 1
        return self.hub.board_random(self.link.number, self.link.boards_made)

    def unrank_if_ineligible(self) -> None:
        """Stop the current game from ranking if the server has a seed or the player is a program."""
        if self.hub.seed is not None:
            self.activity.unrank(UnrankedReason.SEEDED)
        if self.link.is_program:
            self.activity.unrank(UnrankedReason.JSON)

    def _switch_to(self, activity: Activity | None) -> Activity:
        left = self.activity
        self.activity = activity or self.hub.singleton(Lobby)
        self.closes_after_game = False
        self._notices = ()
        self._mark_changed()
        return left

    # Names and tickets

    def become_named_player(self, player: Player) -> None:
        """Make this the session of a named player, and keep the current activity."""
        self._remember_identities()
        self.revoke_ticket()
        self._release_name()
        self.player = player
        self._registry.by_player[player] = self
        past = self._registry.pop_aliases_and_ignores(player)
        aliases = (*past.aliases, *self.state.aliases)
        self.state = self.state._replace(aliases=aliases, ignored=past.ignored or self.state.ignored)
        self.activity.on_renamed()
        self._mark_changed()

    @property
    def person_id(self) -> int | None:
        """Return the id under which the player's matches are stored: their name's, or else a guest's."""
        return self.player.id if self.player else self.state.guest_id

    @property
    def ticket_hash(self) -> bytes | None:
        """Return the hash of the guest's ticket, if they have one."""
        return self.ticket_tracker.key if self.ticket_tracker else None

    def rename(self, player: Player) -> None:
        """Go on as the same player, whose name has changed."""
        del self._registry.by_player[player]  # The registry's key would otherwise keep the old name.
        self._registry.by_player[player] = self
        self.player = player
        self.activity.on_renamed()
        self.save()

    def ticket(self) -> str:
        """Return a guest's ticket, which is made on first need."""
        if not self.secret:
            self.secret = new_ticket()
            self.register_ticket(hash_key_or_ticket(self.secret))
        return self.secret

    @property
    def login_secret_kind(self) -> str | None:
        """Return the word for what `login` needs to find this player, or None if it cannot."""
        if self.player:
            return "key"
        return "ticket" if self.ticket_hash else None

    def unprompted_ticket_event(self) -> TicketShown | None:
        """Return the event that shows a guest their ticket unasked, if they can scroll back to it later."""
        if self.player or not self.link.display.is_line_mode:
            return None
        return TicketShown(self.ticket(), asked=False)

    def register_ticket(self, ticket_hash: bytes) -> TicketChangeTracker:
        """Let `login` find this session by the ticket that has this hash, and return what saves it."""
        self._registry.by_ticket[ticket_hash] = self
        self.ticket_tracker = TicketChangeTracker(
            self.hub.singleton(RoomAndTicketJournal), ticket_hash, self.snapshot
        )
        self._mark_changed()
        return self.ticket_tracker

    def revoke_ticket(self) -> None:
        """Make the guest's ticket, if they have one, stop working."""
        if self.ticket_tracker:
            del self._registry.by_ticket[self.ticket_tracker.key]
            self.ticket_tracker.delete_saved()
            self.ticket_tracker = None
            self.secret = None

    def identities(self) -> frozenset[str]:
        """Return labels for the player's present and recent connections, names and tickets.

        A sanction on any one of them applies to the player, so that reconnecting does not escape it.
        """
        return frozenset((*self.state.aliases, *self._present_identities()))

    @property
    def ignored(self) -> frozenset[str]:
        """Return the identities whose chat the player does not see."""
        return self.state.ignored

    @ignored.setter
    def ignored(self, identities: frozenset[str]) -> None:
        self.state = self.state._replace(ignored=identities)
        self._mark_changed()

    @property
    def _registry(self) -> "SessionRegistry[Session]":
        return self.hub.singleton(Sessions)

    def _present_identities(self) -> list[str]:
        identities = []
        if self._link:
            identities.append(f"link {self._registry.run_id} {self._link.number}")
        if self.player:
            identities.append(f"player {self.player.id}")
        if self.ticket_hash:
            identities.append(f"ticket {self.ticket_hash.hex()}")
        return identities

    def _remember_identities(self) -> None:
        aliases = tuple(dict.fromkeys((*self.state.aliases, *self._present_identities())))
        self.state = self.state._replace(aliases=aliases[-_MOST_ALIASES:])
        self._mark_changed()

    def _release_name(self) -> None:
        if self.player:
            del self._registry.by_player[self.player]
            self._registry.put_aliases_and_ignores(
                self.player, AliasesAndIgnores(self.state.aliases, self.ignored)
            )
            self.player = None
            self.secret = None

    # The player's state

    def set_preference(self, preference: str, *, on: bool) -> None:
        """Turn one of the player's display preferences on or off, and save it."""
        self.state = self.state._replace(preferences={**self.state.preferences, preference: on})
        self._apply_preferences()
        self.save()

    def update_learning(self, **changes: int) -> None:
        """Change fields of the player's `LearningProgress`, and save it."""
        self.state = self.state._replace(learning=self.state.learning._replace(**changes))
        self.save()

    def adopt_state(self, state: PlayerState) -> None:
        """Replace a guest's state with that of the name they log in to, but keep what sanctions follow."""
        self.state = state._replace(aliases=self.state.aliases, ignored=self.ignored)
        self._apply_preferences()

    def snapshot(self) -> PlayerState:
        """Return the player's whole state, from which `restore` can make the session after a restart."""
        return self.state._replace(
            activity=self.activity.snapshot(), aliases=tuple(sorted(self.identities()))
        )

    @classmethod
    def restore(cls, hub: Hub, state: PlayerState) -> "Session":
        """Return a detached session that goes on from `state`. The caller gives it its name or ticket."""
        session = cls(hub)
        session.state = state._replace(activity=None)
        if state.activity:
            session.activity = restore_activity(session, state.activity)
        return session

    def state_to_save(self) -> PlayerState:
        """Return the part of the player's state that the store keeps for a name."""
        return self.state.stored_for_name(self.activity.snapshot())

    def save(self) -> None:
        """Have the state of a name or a ticket written within a moment."""
        self._mark_changed()
        if self.player:
            self.hub.store.save_player_state(self.player, self.state_to_save())

    async def flush(self) -> bool:
        """Save, wait for the disk, and return whether it took the write.

        Call this before telling the player something that a crash must not undo.
        """
        self.save()
        return not self.player or await self.hub.store.flush(self.player)

    def is_latest_result_saved(self) -> bool | None:
        """Return whether a name's last finished game is on the disk, or None for a guest."""
        return self.hub.store.is_latest_result_saved(self.player) if self.player else None

    def _mark_changed(self) -> None:
        """Tell the journal that a ticket or a seat, which each hold the player's state, must be saved."""
        if self.ticket_tracker:
            self.ticket_tracker.mark_changed()
        self.activity.on_player_state_changed()

    def _apply_preferences(self) -> None:
        if self._link and self._link.preferences.quiet:
            # Whoever logs in on a quiet connection needs words after a redial too, unless they said not.
            self.state = self.state._replace(preferences={"quiet": True, **self.state.preferences})
        if self._link and self.state.preferences:
            self._link.preferences = replace(self._link.preferences, **self.state.preferences)


# `hub.singleton(Sessions)` is the registry of the sessions that `login` can reach.
Sessions: Callable[[Hub], SessionRegistry[Session]] = SessionRegistry
