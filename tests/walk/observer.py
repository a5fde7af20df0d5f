"""What the walk checks: that no secret is shown, and that the file and the totals agree with what was."""

import json
import re
from collections import Counter, defaultdict

from server.games.daily import Daily
from server.games.solo import Solo
from server.play.language.notation import format_board_code
from server.play.persistence.archive import GameArchive
from server.play.persistence.journal import RoomAndTicketJournal
from server.play.persistence.rankings import FROM_CODE
from server.play.scene import RoundPhase, Scene
from server.play.session import Sessions
from server.rooms.ghost import GhostRoom
from server.store.checkpoints import encode_snapshot

BOARD_CODE = re.compile(r"\d+x\d+-[a-z]+\d+-[0-9a-f]+")
# These change with time or by logged moves alone. `boards_of` compares the moves.
NOT_IN_EVERY_SNAPSHOT = {"seconds_left", "seconds", "lines", "games", "credit"}
NOT_IN_EVERY_SNAPSHOT |= {"opened", "flags", "exploded", "lives", "moves", "log", "turns", "started"}


def account_of(session):
    return session.player.id if session.player else session.ticket_hash or session


class Observer:
    """Reads along with every player, and keeps its own tally of the results that they were shown."""

    def __init__(self):
        self.results = defaultdict(dict)  # For each name or guest, whether each record's game was won.
        self.unsaved = set()  # The records that guests were shown since time last passed.
        self.round_ends = {}  # For each room, its last round whose end was shown, and the points then.
        self._codes_shown = set()
        self._won_after_undo = set()
        self._rounds_played = defaultdict(set)

    def pass_on(self, guest, account):
        """Give a guest's games to the ticket or name that they have just taken."""
        self.results[account] = self.results.pop(guest, {})
        self._rounds_played[account] = self._rounds_played.pop(guest, set())

    def read(self, world, terminal, output):
        """Check and note one piece of output."""
        codes = set(BOARD_CODE.findall(output)) - self._codes_shown
        assert not (codes and codes & secret_codes(world, terminal)), output
        self._codes_shown |= codes
        if not output or terminal.closed or not isinstance(scene := terminal.frontend.scene(), Scene):
            return
        session, room = terminal.session, terminal.room
        if not (room or isinstance(session.activity, Solo)):
            return
        if scene.board and (run := terminal.run):
            if not run.is_over or (room and room.round.is_under_way):
                check_shows_no_mine(scene.board.rows, run.game)
            played = self._rounds_played[account_of(session)]
            if room and not run.is_over:
                played.add((room.round.id, session.activity.member.id))
            # After `logout`, the next guest on a connection is shown the last one's board in the same room.
            is_theirs = not room or (room.round.id, session.activity.member.id) in played
            if scene.board.record_id and is_theirs and not self._is_known(run.record_id):
                self._note_result(session, run, room)
        if room and room.round.is_under_way:
            for standing in scene.room_view.room.standings:
                assert not standing.rows or (room.options.show and not scene.takes_moves), standing
        elif room and room.round.phase is RoundPhase.OVER:
            self.round_ends[room.code] = room.round.id, points_in(room)

    def _is_known(self, record_id):
        return any(record_id in results for results in self.results.values())

    def _note_result(self, session, run, room):
        if not room and run.won and session.activity.recorder.unranked == "undo":
            self._won_after_undo.add(run.record_id)  # It may have been lost first, which is how it counts.
            return
        print("  shown the result", run.record_id, "as", session.player)
        self.results[account_of(session)][run.record_id] = run.won
        if not session.player:
            self.unsaved.add(run.record_id)

    def check_round_ends(self, world, rounds_before):
        """After a crash, a round whose end was shown is still over, with its points."""
        for code, (round_id, points) in self.round_ends.items():
            room = world.rooms.get(code)
            if room and room.round.id == round_id:
                assert room.round.phase is RoundPhase.OVER
                assert all(points.get(member, had) == had for member, had in points_in(room).items())
            else:
                assert rounds_before.get(code) != round_id or not room, "a round's end was lost"

    async def check_totals(self, world, session):
        """A name's history has each result that it was shown, once, and `stats` is the sum of them."""
        archive = world.hub.singleton(GameArchive)
        history = await archive.history(session, count=10_000)
        told = self.results[account_of(session)]
        assert Counter((game.id, game.won) for game in history if game.id in told) == Counter(told.items())
        tallies = (await archive.lifetime_stats(session)).tallies.values()
        solo = [game for game in history if game.is_solo]
        assert sum(tally.played for tally in tallies) == len(solo)
        wins = [told.get(game.id, game.won and game.id in self._won_after_undo) for game in solo]
        assert sum(tally.won for tally in tallies) == sum(wins)
        # A new board is dealt once, so two games on it are one that was counted twice.
        fresh = [game.id for game in solo if game.id and game.category not in (FROM_CODE, "daily")]
        boards = [
            format_board_code((await archive.load_even_if_secret(record_id)).layout) for record_id in fresh
        ]
        assert len(set(boards)) == len(boards)
        return len(told)


def points_in(room):
    return {member.id: member.points for member in room.round.racers()}


def check_shows_no_mine(rows, game):
    grid = game.level.grid
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            cell = 1 << grid.cell_at(y, x)
            assert sign in ".F" or cell & (game.opened | game.exploded) or game.state == "won", rows


def secret_codes(world, terminal):
    rooms = [room for room in world.rooms.values() if not isinstance(room, GhostRoom)]
    layouts = [room.round.layout for room in rooms if room.round.phase is not RoundPhase.OVER]
    game = terminal.session.activity
    if isinstance(game, Solo) and game.run.game.layout and game.recorder.category != FROM_CODE:
        is_secret = game.is_secret if isinstance(game, Daily) else not game.recorder.counted
        if is_secret:
            layouts.append(game.run.game.layout)
    return set(map(format_board_code, layouts))


def boards_of(world):
    """Return how far each person has played their unfinished game in a room."""
    return {
        (code, room.round.id, member.id): (run.game.opened, run.game.flags, run.turns, list(run.log or ()))
        for code, room in world.rooms.items()
        for member in room.roster.seated_people
        if (run := room.round.run_of(member)) and not run.is_over
    }


async def check_file_is_current(world):
    """Once time has passed, the file has every room and ticket as it is, so no change went unmarked."""
    journal = world.hub.singleton(RoomAndTicketJournal)
    saved = await world.store.read_rooms_and_tickets()
    tickets = world.hub.singleton(Sessions).by_ticket
    assert saved.rooms.keys() == world.rooms.keys() and saved.tickets.keys() == tickets.keys()
    live = {code: room.snapshot() for code, room in world.rooms.items()}
    live |= {
        key: each.snapshot().pack() for key, each in tickets.items() if not journal.trackers[key].packed_game
    }
    for key, snapshot in live.items():
        text = (saved.rooms | saved.tickets)[key].text
        on_disk, in_memory = comparable(text), comparable(encode_snapshot(snapshot))
        for field in in_memory:
            assert on_disk[field] == in_memory[field], field


def comparable(text):
    def without_moves(fields):
        if "before" in fields:  # A rating's stake may name a guest who has left and since logged in.
            fields.pop("guest_id", None)
        return {name: value for name, value in fields.items() if name not in NOT_IN_EVERY_SNAPSHOT}

    return json.loads(text, object_hook=without_moves)
