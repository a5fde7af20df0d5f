"""The activity of being in a room, as a player or a watcher."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NoReturn

from ..engine.grid import Cell
from ..play import jobs
from ..play.activity import Activity
from ..play.events.base import Event
from ..play.events.games import MineHit, ResultNotSaved
from ..play.events.rooms import (
    Invitation,
    LeftRoom,
    OnlyIdleRacersLeft,
    OutOfLives,
    PublicAddress,
    RaceOver,
    RacerBoardShown,
)
from ..play.language.grammar import read_moves
from ..play.message import Offer
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Outcome, Reply
from ..play.scene import PlayerRoomView, Scene
from ..play.session import Session
from .actions import MatchStage, room_key_actions, room_menu_actions
from .member import Member
from .room import Room


class Seat(Activity):
    """A session's activity while it is in a room, which joins the session to its `Member`.

    A watcher has one too. Only `member.seated` says whether the player holds one of the roster's seats.
    """

    __slots__ = (
        "_activity_seen",
        "_session",
        "_told_of_idle_racers",
        "_visit",
        "invitation",
        "member",
        "room",
    )

    def __init__(self, room: Room, member: Member, session: Session) -> None:
        self.room = room
        self.member = member
        self._session = session
        self.invitation = self._new_invitation()
        self._visit = object()  # Makes a scene's id differ if the player leaves and returns in one round.
        self._activity_seen = room.activity_count
        self._told_of_idle_racers = False

    @property
    def kind(self) -> str:
        return self.room.round.kind if self.member.seated else "watching"

    @property
    def room_code(self) -> str:
        return self.room.code

    @property
    def is_waiting_for_save(self) -> bool:
        return self.room.unsaved_ends > 0

    @property
    def round_id(self) -> str:
        return self.room.round.id

    @property
    def is_host(self) -> bool:
        """Return whether this player is the room's host, or stands in for the host."""
        return self.member is self.room.hosting.acting

    # Playing

    def play_input_line(self, line: str) -> Outcome | None:
        room = self.room
        member = self.member
        current = room.round
        member.last_input_at = room.hub.clock.now()
        if (moves := read_moves(current.level.grid, line)) is None:
            return None
        if not member.seated:
            join = Offer("Take a seat", f"join {room.code}", lead="To play")
            raise RefusedError(ErrorCode.NOT_PLAYING, "You are watching.", join)
        reply = current.play_moves(member, moves)
        room.activity_count += 1
        if current.records_games and not current.is_playing(member):
            return self._reply_to_last_move(reply)
        return reply

    async def _reply_to_last_move(self, reply: Reply) -> Reply:
        """Complete the reply that ends a racer's game. If that ends the round, the reply shows its result."""
        current = self.room.round
        run = current.run_of(self.member)
        hit = next((event for event in reply.events if isinstance(event, MineHit)), None)
        if run and hit:
            # The verdict uses only what the racer could see, so it tells nothing to those still racing.
            why = await jobs.explain_loss(self._session, hit.blast, run.game.flags, hit.played)
            reply = Reply(hit, why, OutOfLives(can_review=run.record_id is not None), look=True)
        await current.wait_for_imminent_result()
        return await self._reply_after_flush(reply)

    async def _reply_after_flush(self, reply: Reply) -> Reply:
        """Wait for the disk, because a record that the player is told of must survive a crash."""
        if await self._session.flush():
            return reply
        return Reply(*reply.events, ResultNotSaved(), look=True)

    def on_cursor_moved(self, cell: Cell) -> None:
        self.member.last_input_at = self.room.hub.clock.now()
        self.room.round.move_cursor(self.member, cell)

    def require_run_for_hints(self) -> NoReturn:
        raise RefusedError(ErrorCode.NO_ADVICE, "There are no hints or odds in a room.")

    # Showing

    def scene(self) -> Scene:
        room = self.room
        member = self.member
        current = room.round
        seated = member.seated
        is_host = self.is_host
        view = room.shared_view(with_boards=current.shows_others_boards_to(member))
        board = current.board_of(member) if seated or not view.traits.separate_boards else None
        if board and not board.ticking and current.records_games:
            board = board._replace(saved=self._session.is_latest_result_saved())
        chat = room.feed.chat.latest(self._session.ignored)
        stage = MatchStage.of(view)
        is_guest = not member.player
        return Scene(
            (self._visit, current.id, seated, board is None),
            f"{view.kind} {view.code}",
            room_key_actions(
                view.phase,
                stage,
                is_host=is_host,
                seated=seated,
                next_round=room.postponed_round_command,
                can_review=seated and current.records_games and bool(board and not board.ticking),
            ),
            board,
            current.is_playing(member),
            room_view=PlayerRoomView(
                view,
                member.name,
                seated,
                self.invitation,
                current.cursors(),
                room.seconds_left,
                chat,
                is_guest,
            ),
            more=room_menu_actions(
                type(current),
                view.phase,
                stage,
                is_host=is_host,
                seated=seated,
                locked=view.locked,
                chat_on=view.chat_on,
                is_guest=is_guest,
            ),
        )

    def show_racer_board(self, name: str) -> Reply:
        """Show the board of the racer with this name, or refuse while it is secret."""
        current = self.room.round
        racer = self.room.roster.find_by_name(name, *current.racers())
        if not current.traits.separate_boards or racer is self.member:
            return Reply(look=True)
        if not (board := current.board_of(racer)):
            raise RefusedError(ErrorCode.NOT_PLAYING, f"{racer.name} has no board in this round.")
        if not current.shows_others_boards_to(self.member):
            whose = "your" if current.options.show else "the"
            text = f"The others' boards are secret until {whose} round is over."
            raise RefusedError(ErrorCode.SECRET, text)
        return Reply(RacerBoardShown(racer.name, board.level.grid, board.rows))

    def take_news(self) -> list[Event]:
        news = [self._with_share_code(event) for event in self.room.feed.take_news(self.member)]
        if self.is_host:
            idle = self.room.round.idle_racer_names()
            if idle and not self._told_of_idle_racers and self.member.name not in idle:
                news.append(OnlyIdleRacersLeft(idle))
            self._told_of_idle_racers = bool(idle)
        return news

    def _with_share_code(self, event: Event) -> Event:
        """Return news as it is, but a round's end with the id of this racer's record if that is stored."""
        if isinstance(event, RaceOver) and (board := self.scene().board) and board.code == event.code:
            return replace(event, code=board.share_code or event.code)
        return event

    def suppresses_idle_timeout(self) -> bool:
        """Return whether anyone has moved or spoken since the last call, or there is a game to watch."""
        seen = self._activity_seen
        self._activity_seen = self.room.activity_count
        if seen != self._activity_seen:
            return True
        return not self.room.round.is_playing(self.member) and self.room.round.anyone_playing()

    def push_audience(self) -> tuple[Hashable, bool]:
        return self.room.code, not self.member.seated

    # What happens to the player

    def give_up(self) -> Event:
        self.release_resources()
        return LeftRoom(self.room.code)

    def try_hold_place(self, *, dropped: bool) -> bool:
        """Keep the member's place while they are away, unless they are a watcher who chose to go."""
        if not (self.member.seated or dropped):
            return False
        if not self.room.closed:
            self.room.mark_disconnected(self.member, dropped=dropped)
        return True

    def release_resources(self) -> None:
        if not self.room.closed:
            self.room.remove_member(self.member)

    def on_reconnected(self) -> None:
        self.invitation = self._new_invitation()
        self.room.mark_reconnected(self.member)

    def on_review_opened(self) -> Event | None:
        return self.room.postpone_round_for_review(self.member)

    def on_switched_to_json(self) -> None:
        self.room.mark_as_program(self.member)

    def on_renamed(self) -> None:
        room = self.room
        guest = self.member
        player = self._session.player
        if room.roster.find_former(player):
            # The name has points here, and may have had this round's board, so it becomes its old member.
            returning = room.roster.reclaim_or_create_member(self._session)
            self.member = room.add_member(returning, seated=guest.seated)
            if guest is room.hosting.acting:
                room.hosting.hand_over(self.member)
            room.remove_member(guest)
        elif player:
            room.roster.rename(guest, player)
            room.save_match()

    def on_player_state_changed(self) -> None:
        self.room.tracker.mark_changed()

    def check_player_allowed(self, session: Session) -> None:
        self.room.moderation.check_may_enter(session, returning=True)

    def is_player_allowed(self, session: Session) -> bool:
        return not self.room.moderation.is_barred(session)

    def _new_invitation(self) -> Invitation:
        if not self._session.connected:  # A restored seat learns the address when its player returns.
            return Invitation(self.room.code, PublicAddress("", None))
        return Invitation(self.room.code, self._session.link.public_address())


def seat_of(session: Session) -> Seat | None:
    """Return a player's `Seat`, or None if they are in no room."""
    return session.activity if isinstance(session.activity, Seat) else None
