"""Erasing a name from the saved rooms, which must work even while no server is running to do it in memory.

This is the one place where the store looks inside a room's snapshot, in format 2 or a later one.
"""

import json
from sqlite3 import Connection

from ..play.persistence.data import Player
from ..play.persistence.snapshots import UNPACKING_ERRORS, Packed
from ..play.players.names import GUEST_IN_A_RECORD, ghost_name, guest_name


def anonymise_in_saved_rooms(database: Connection, player: Player) -> None:
    """Make a player a guest who has left, in every saved room that remembers them or has their ghost."""
    query = "SELECT code, body FROM saved_rooms WHERE instr(body, ?) OR instr(body, ?)"
    ghost_as_stored = json.dumps(ghost_name(player.name))
    for code, text in database.execute(query, (str(player.id), ghost_as_stored)).fetchall():
        try:
            room = json.loads(text)
            _erase_from_room(room, player)
        except UNPACKING_ERRORS:  # A damaged room would not come back anyway.
            database.execute("DELETE FROM saved_rooms WHERE code = ?", (code,))
        else:
            database.execute("UPDATE saved_rooms SET body = ? WHERE code = ?", (json.dumps(room), code))


def _erase_from_room(room: Packed, player: Player) -> None:
    new_names = {}  # The keys are members' ids, which format 2 does not have.
    for member in room["members"]:
        if not (name := _erase_from_member(room, member, player)):
            continue
        _, _, podium, _ = room["match"]
        for standing in podium:
            if standing[1] == member["name"]:
                standing[1] = name
        member["name"] = name
        new_names[member.get("id")] = name
    for result in room.get("results", ()):
        for racer in result["racers"]:
            if racer["member_id"] in new_names or racer["player_id"] == player.id:
                name = new_names.get(racer["member_id"], GUEST_IN_A_RECORD)
                racer.update(name=name, player_id=None, record_id=None)


def _erase_from_member(room: Packed, member: Packed, player: Player) -> str | None:
    """If a member is the player or their ghost, cut it off from them and return its new name."""
    if member["player"] and member["player"]["id"] == player.id:
        member.update(player=None, guest_id=None, session=None)
        room["guests"] += 1
        return guest_name(room["guests"])
    computer = member["computer"]
    if computer and (computer.get("owner") == player.id or member["name"] == ghost_name(player.name)):
        computer["owner"] = None
        return ghost_name(GUEST_IN_A_RECORD)
    return None
