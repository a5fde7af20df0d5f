"""The codes and ids in a listing, which the page makes into buttons, so that nobody need type one."""

from ...play.events.records import HistoryListed, ScoresListed
from ...play.events.rooms import RoomsListed
from ...play.replies import Reply

LINKED_COMMANDS = ("join", "watch", "replay")


def links_in(reply: Reply) -> dict[str, str]:
    """Each with the command that opens it."""
    for event in reply.events:
        match event:
            case RoomsListed():
                return {room.code: "join" for room in event.rooms}
            case HistoryListed():
                return {game.id: "replay" for game in event.games if game.id}
            case ScoresListed():
                return {score.id: "replay" for score in event.scores if score.id}
    return {}
