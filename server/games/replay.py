"""Watching a finished game again, step by step or playing by itself."""

from functools import partial

from ..engine.classic import ClassicGame, GameStatus
from ..play import jobs
from ..play.activity import Activity
from ..play.alarm import Alarm
from ..play.events.learning import NoMoreMistakes, ReplayStep, RetryStarted
from ..play.language.grammar import looks_like_moves
from ..play.message import Offer
from ..play.persistence.archive import GameArchive
from ..play.persistence.record import GameRecord
from ..play.persistence.snapshots import PlainSnapshot
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import MOVED, Reply, await_reply
from ..play.run import Run
from ..play.scene import Action, BoardView, Scene
from ..play.session import Session
from ..play.shortcuts import MENU, with_standard_keys
from ..solver.review import GameReview, dig_attempt_for
from ..solver.verdict import MoveCritique, find_missed_proofs
from .solo import Solo

SLOWEST_SPEED = 0.25
FASTEST_SPEED = 8
_LEAP = 10


class Replay(Activity):
    """A record being watched, which shows the board after `step` moves.

    While the record is secret, its end shows no mine that was not hit.
    """

    how_to_move = "In a replay, next and back step, next mistake finds one, and retry plays on from here."
    expects = "next, back or another command"

    def __init__(self, session: Session, record: GameRecord, step: int = 0) -> None:
        self._session = session
        self._clock = session.hub.clock
        self.record = record
        self._steps = tuple(self.record.log)
        self._scene_id = object()
        self._keys = {playing: _keys(record.id, playing=playing) for playing in (False, True)}
        self._review: GameReview | None = None
        self._alarm = Alarm(self._clock)  # The alarm is set while the replay plays by itself.
        self._playing_since = 0.0  # When the record's clock would have read 0.
        self._speed = 1.0  # A multiple of the real pace.
        self.step = 0
        self._game = self.record.game_at_start()
        self.seek(step)

    def snapshot(self) -> PlainSnapshot:
        """Return the record's id and the step. A copy of the record would outlive the erasing of its name."""
        return PlainSnapshot("Replay", {"record_id": self.record.id, "step": self.step})

    @classmethod
    def restore(cls, session: Session, snapshot: PlainSnapshot) -> "UnloadedReplay":
        return UnloadedReplay(session, snapshot)

    def play_input_line(self, line: str) -> None:
        if looks_like_moves(line):
            raise RefusedError(
                ErrorCode.NO_GAME, "This is a replay.", Offer("Play on", "retry", lead="To play on from here")
            )

    def seek(self, step: int) -> None:
        """Show the board after `step` moves, or at the nearer end if there is no such step."""
        self.stop_autoplay()
        self._show(max(0, min(step, len(self._steps))))

    async def seek_mistake(self) -> Reply:
        """Go to just before the next mistake, and explain it."""
        self.stop_autoplay()
        self._review = self._review or await jobs.compute_review_in_worker(self._session, self.record)
        passed = self.step + 1 if self._coming else self.step
        for number, judgement in self._review.judgements.items():
            if number > passed and judgement.is_mistake:
                game = self.record.game_at(number - 1)
                job = partial(
                    find_missed_proofs, dig_attempt_for(game, self._steps[number - 1].move), judgement
                )
                critique = await jobs.run_inline_or_in_worker(self._session, job)
                self._show(number - 1, critique)
                return MOVED
        return Reply(NoMoreMistakes(), look=True)

    async def play_on(self) -> Reply:
        """Start an unranked game from the step on show, or refuse while the record's board is secret."""
        session = self._session
        found = await session.hub.singleton(GameArchive).find_typed_or_last(session, self.record.id)
        record = found.require_not_secret()
        step = self.step
        game = record.game_at(step)
        if not game.opened or game.state is not GameStatus.PLAYING:
            step = 0  # There is nothing to play on from.
        return await await_reply(
            Solo.from_record(session, record, step).start_as_activity(RetryStarted(step))
        )

    def start_autoplay(self, speed: float = 1.0) -> None:
        """Play at `speed` times the real pace from this step, or from the start if this is the end."""
        self.seek(self.step if self.step < len(self._steps) else 0)
        self._speed = speed
        self._playing_since = self._clock.now() - self._board.seconds / speed
        self._schedule_next()

    def stop_autoplay(self) -> None:
        """Stop the replay from playing by itself."""
        self._alarm.cancel()

    def give_up(self) -> None:
        self.stop_autoplay()

    def release_resources(self) -> None:
        self.stop_autoplay()

    @property
    def _is_playing(self) -> bool:
        return self._alarm.is_set

    def suppresses_idle_timeout(self) -> bool:
        return self._is_playing

    def scene(self) -> Scene:
        board = self._board
        playing = self._is_playing
        if playing:
            seconds = (self._clock.now() - self._playing_since) * self._speed
            # A front end runs a ticking clock at the real pace, so at any other it is shown move by move.
            board = board._replace(seconds=round(seconds, 3), ticking=self._speed == 1)
        last = self._steps[self.step - 1] if self.step else None
        caption = ReplayStep(
            self.record.summary(), self.step, len(self._steps), last, self._coming, playing=playing
        )
        return Scene(
            self._scene_id,
            f"replay {self.record.id}".strip(),
            self._keys[playing],
            board,
            caption=caption,
        )

    def _schedule_next(self) -> None:
        if self.step < len(self._steps):
            due = self._playing_since + self._steps[self.step].seconds / self._speed
            self._alarm.set(max(due - self._clock.now(), 0), self._play_next)

    def _play_next(self) -> None:
        """Show the next line of moves, which were all made at one moment."""
        step = self.step + 1
        while step < len(self._steps) and self._steps[step].seconds == self._steps[self.step].seconds:
            step += 1
        self._show(step)
        self._schedule_next()
        self._session.wake()

    def _show(self, step: int, coming: MoveCritique | None = None) -> None:
        if step < self.step:
            self.step = 0
            self._game = self.record.game_at_start()
        for each in self._steps[self.step : step]:
            self._game.play([each.move])
        self.step = step
        self._coming = coming
        self._board = self._draw(step, self._game.copy())
        self._session.save()

    def _draw(self, step: int, game: ClassicGame) -> BoardView:
        seconds = self._steps[step - 1].seconds if step else 0.0
        record_id = None
        if step == len(self._steps):
            seconds = self.record.seconds
            record_id = self.record.id or None
            if game.state is GameStatus.PLAYING:  # The player left the game, or it was cut short.
                game.lives = 0
        secret = self._session.hub.singleton(GameArchive).is_secret(self.record)
        board = Run(self._clock, game).visible_board(secret)
        return board._replace(seconds=seconds, ticking=False, record_id=record_id)


class UnloadedReplay(Activity):
    """A replay that has been restored, and whose record has yet to be read from the store."""

    kind = "replay"

    def __init__(self, session: Session, snapshot: PlainSnapshot) -> None:
        self._session = session
        self._snapshot = snapshot
        self._record_id = str(snapshot.values["record_id"])
        self._step = int(snapshot.values["step"])

    async def finish_restoring(self) -> None:
        """Give way to the replay itself, or to the lobby if its record has gone."""
        session = self._session
        try:
            found = await session.hub.singleton(GameArchive).find_typed_or_last(session, self._record_id)
        except RefusedError:
            session.switch_activity()
        else:
            session.switch_activity(Replay(session, found.record, self._step))

    def snapshot(self) -> PlainSnapshot:
        return self._snapshot

    def play_input_line(self, line: str) -> None:
        return None

    def scene(self) -> Scene:
        return Scene(self, f"replay {self._record_id}", with_standard_keys(MENU))


def _keys(record_id: str, *, playing: bool) -> tuple[Action, ...]:
    label, command = ("stop", "next 0") if playing else ("play", "next auto")
    return with_standard_keys(
        Action(" ", label, command, note="play at the real pace, or stop"),
        Action("right", "next", "next", note="the next move"),
        Action("left", "", "back", note="back a move", button="back"),
        Action("x", "mistake", "next mistake", note="stop just before the next mistake"),
        Action("r", "retry", "retry", note="play on from this step"),
        MENU,
        Action(
            "e", "", f"review {record_id}".strip(), note="a coach's verdict on each move", button="review"
        ),
        Action("down", "", f"next {_LEAP}", note=f"on {_LEAP} moves", button=f"next {_LEAP}"),
        Action("up", "", f"back {_LEAP}", note=f"back {_LEAP} moves", button=f"back {_LEAP}"),
        Action("home", "", "back all", note="the start", button="back all"),
        Action("end", "", "next all", note="the end", button="next all"),
        Action(">", "", "next auto 4", note="play at four times the real pace", button="fast"),
        Action("<", "", "next auto 0.5", note="play at half the real pace", button="slow"),
        Action("l", "", "next"),
        Action("h", "", "back"),
    )
