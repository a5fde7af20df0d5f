"""A room as data for JSON, and back, so that it outlives a restart.

Later versions must read what this one writes: add fields with defaults, and change none.
"""

from collections import Counter
from dataclasses import asdict

from ..engine.classic import Step, Verb
from ..play.hub import Hub
from ..play.language.notation import board_code, read_code
from ..play.persistence.data import RACE, Player, SavedGame
from ..play.persistence.packing import Packed, pack_game, pack_guest, unpack_game, unpack_guest
from ..play.run import Run
from ..play.scene import MatchStanding, Phase
from ..play.session import Session, Sessions
from .bot import SKILLS, Bot
from .computer import ComputerPlayer
from .coop import Coop
from .directory import RoomDirectory
from .ghost import Ghost, GhostRace, GhostRoom
from .member import Member
from .quick import QuickRace, QuickRoom
from .race import Race
from .room import Room
from .round import RoomOptions, Round
from .seat import Seat

_STYLES: dict[str, tuple[type[Room], type[Round]]] = {
    "race": (Room, Race),
    "coop": (Room, Coop),
    "quick": (QuickRoom, QuickRace),
    "ghost": (GhostRoom, GhostRace),
}

# Writing. Members are listed once, and referred to by their place in that list.


def pack_room(room: Room) -> Packed:
    roster, current, match = room.roster, room.round, room.match
    members = dict.fromkeys(
        (*roster.seats, *roster.watchers, *roster.former, *current.racers(), *match.racers)
    )
    number = {member: index for index, member in enumerate(members)}
    return {
        "style": next(name for name, style in _STYLES.items() if style == (type(room), type(current))),
        "board": board_code(current.layout),
        "options": {
            name: getattr(room.options, name) for name in ("lives", "public", "rounds", "limit", "show")
        },
        "members": [_pack_member(member) for member in members],
        "guests": roster.guests,
        "host": number[room.hosting.owner] if room.hosting.owner else None,
        "barred": sorted(room.sanctions.barred),
        "muted": sorted(room.sanctions.muted),
        "locked": room.sanctions.locked,
        "match": [match.begun, match.over, match.podium, [number[racer] for racer in match.racers]],
        "phase": current.phase,
        "countdown": current.countdown,
        "seconds_left": current.seconds_left,
        "round": _pack_round(current, number),
    }


def _pack_member(member: Member) -> Packed:
    session = member.session
    return {
        "name": member.name,
        "player": member.player and asdict(member.player),
        "seated": member.seated,
        "points": member.points,
        "idle_rounds": member.idle_rounds,
        "identities": sorted(member.identities),
        "computer": member.computer and _pack_computer(member.computer),
        "ticket": session.ticket_hash.hex() if session and session.ticket_hash else None,
        "session": pack_guest(session) if session and session.player else None,
        "awaited": member.connected or member.dropped_at is not None,
    }


def _pack_computer(computer: ComputerPlayer) -> Packed:
    if isinstance(computer, Ghost):
        return {"steps": [(seconds, verb.name, cell) for seconds, verb, cell in computer.steps]}
    assert isinstance(computer, Bot)
    return {"skill": computer.skill.name}


def _pack_round(current: Round, number: dict[Member, int]) -> Packed:
    if isinstance(current, Coop):
        credit = [(number[member], cells) for member, cells in current.credit.items() if member in number]
        return {"run": _pack_run(current.run), "credit": credit}
    assert isinstance(current, Race)
    return {
        "runs": [(number[member], _pack_run(run)) for member, run in current.runs.items()],
        "places": [(number[member], place) for member, place in current.places.items()],
        "gains": [(number[member], points) for member, points in current.gains.items()],
    }


def _pack_run(run: Run) -> Packed:
    """Its clock is saved as a reading, so it stands still while the server does."""
    saved = SavedGame(run.game, True, RACE, None, None, run.turns, None, log=run.log, record_id=run.record_id)
    return pack_game(saved) | {"seconds": run.seconds}


# Reading


def unpack_room(hub: Hub, code: str, data: Packed) -> None:
    """Open it again, with everyone as if they had just dropped. If it is damaged, nothing changes.

    Guests' sessions must be back first.
    """
    directory, (level, layout) = hub.shared(RoomDirectory), read_code(data["board"])
    room = directory.open(*_STYLES[data["style"]], RoomOptions(level, **data["options"]), layout, code)
    try:
        members = [_unpack_member(hub, each) for each in data["members"]]
        _unpack_state(room, members, data)
        _unpack_round(hub, room.round, members, data)
        seconds_left = None if data["seconds_left"] is None else float(data["seconds_left"])
        room.view(with_boards=True)  # whatever cannot be shown fails now, and not for a player
    except Exception:
        room.halt()
        del directory.by_code[room.code]
        raise
    for member in members:
        if session := member.session:
            if member.player:
                session.become(member.player)
            session.activity = Seat(room, member, session)
    room.resume(seconds_left)


def _unpack_member(hub: Hub, data: Packed) -> Member:
    player = Player(**data["player"]) if data["player"] else None
    member = Member(str(data["name"]), player=player, left_as=frozenset(data["identities"]))
    member.points, member.idle_rounds = int(data["points"]), int(data["idle_rounds"])
    sessions = hub.shared(Sessions)
    if data["computer"]:
        member.computer = _unpack_computer(hub, data["computer"])
    elif data["ticket"]:
        member.session = sessions.by_ticket.get(bytes.fromhex(data["ticket"]))
    elif data["session"] and player not in sessions.by_player:
        member.session = Session(hub)
        unpack_guest(member.session, data["session"])
        member.session.guest_history = None
    if member.session and data["awaited"]:
        member.dropped_at = hub.clock.now()
    member.seated = bool(data["seated"] and (member.session or member.computer))
    return member


def _unpack_computer(hub: Hub, data: Packed) -> ComputerPlayer:
    if "steps" in data:
        return Ghost([Step(float(seconds), Verb[verb], int(cell)) for seconds, verb, cell in data["steps"]])
    return Bot(SKILLS[data["skill"]], hub.shared(RoomDirectory).random())


def _unpack_state(room: Room, members: list[Member], data: Packed) -> None:
    roster, sanctions, match = room.roster, room.sanctions, room.match
    roster.guests = int(data["guests"])
    roster.seats = [member for member in members if member.seated]
    roster.computers = [member for member in roster.seats if member.computer]
    roster.watchers = [member for member in members if member.session and not member.seated]
    roster.former = [member for member in members if not (member.session or member.computer)]
    if data["host"] is not None and members[data["host"]].session:
        room.hosting.owner = members[data["host"]]
    sanctions.barred, sanctions.muted, sanctions.locked = (
        set(data["barred"]),
        set(data["muted"]),
        data["locked"],
    )
    begun, match.over, podium, racers = data["match"]
    match.begun, match.podium = int(begun), tuple(MatchStanding(*total) for total in podium)
    match.racers = [members[index] for index in racers]


def _unpack_round(hub: Hub, current: Round, members: list[Member], data: Packed) -> None:
    current.phase, current.countdown, state = Phase(data["phase"]), int(data["countdown"]), data["round"]
    if isinstance(current, Coop):
        current.run = _unpack_run(hub, state["run"])
        current.credit = Counter({members[index]: cells for index, cells in state["credit"]})
    elif isinstance(current, Race):
        current.runs = {members[index]: _unpack_run(hub, run) for index, run in state["runs"]}
        current.places = {members[index]: int(place) for index, place in state["places"]}
        current.gains = {members[index]: int(points) for index, points in state["gains"]}


def _unpack_run(hub: Hub, data: Packed) -> Run:
    saved, now = unpack_game(data), hub.clock.now()
    run = Run(hub.clock, saved.game, now - data["seconds"], saved.turns)
    run.log, run.record_id = saved.log, saved.record_id
    if run.over:
        run.ended = now
    return run
