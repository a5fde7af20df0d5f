"""The server's side of all the page but the board: addresses, offers, sheets and the result card."""

from contextlib import suppress
from dataclasses import replace

from ...play.events.base import Event
from ...play.events.learning import GameReviewed, ReplayBegun, ReplayStep
from ...play.events.matches import MatchesListed
from ...play.events.rooms import RoomOpened, RoomsListed
from ...play.refusals import RefusedError
from ...play.replies import Outcome, Reply, await_reply
from ...play.scene import Action, Scene
from ...play.shortcuts import MENU
from ...protocols.events import Key
from ...protocols.keyboards import latin_letter_on_same_key
from ..screen.keys import HELP_KEY, LINES_KEY, MORE
from ..screen.parts import Sheet
from ..screen.presenter import FullScreenPresenter
from ..screen.state import EMPTY_STATUS
from ..view import SessionControls
from .addresses import HOME, command_for_page_address, scene_page_address
from .buttons import more_menu_json
from .home import rooms_json
from .messages import JsonObject
from .result import ON_THE_CARD, has_result_card, result_summary_json
from .sheets import event_has_own_sheet

# These commands take the player out of the game or room that they are in.
LEAVING_COMMANDS = {
    *("play", "again", "daily", "retry", "learn", "puzzle", "replay"),
    *("quick", "race", "coop", "ghost", "join", "watch"),
    *("leave", "login", "logout"),
}
_LOOKED_UP = Reply()


class BasePageView(FullScreenPresenter):
    """The base of the page's view, which handles the requests that are not about a cell.

    | Request      | Does                                                            |
    | ------------ | --------------------------------------------------------------- |
    | key KEY      | Presses one of full screen's keys                               |
    | go ADDRESS   | Shows the screen at an address                                  |
    | offer LINE   | Runs a button's command, but asks first if that would cost much |
    | seek STEP    | Shows one step of a replay                                      |
    | mistakes     | Finds a replay's mistakes, for its slider                       |
    | lines        | Switches to text mode                                           |
    | rooms        | Finds who is about, for the home screen                         |
    | matches      | Finds the player's matches, for a form that continues a league  |
    | projector T  | As host, lets the guest whose ticket is T in to watch           |
    """

    __slots__ = ("one_offs",)

    def __init__(self, controls: SessionControls) -> None:
        super().__init__(controls, can_leave=True)
        self.one_offs: JsonObject = {}  # These fields go out once, with the next frame.

    def handle_non_cell_request(self, request: str, scene: Scene) -> Outcome | None:
        """Carry out one of the requests above, and ignore anything else."""
        verb, _, rest = request.partition(" ")
        match verb, scene.caption:
            case "key", _ if rest:
                return self._press(latin_letter_on_same_key(rest), scene)
            case "go", _:
                return self._go(rest, scene)
            case "offer", _ if rest:
                return self._run_or_ask(rest, scene)
            case "seek", ReplayStep(step=step) if rest.isdecimal() and len(rest) < 10:
                distance = int(rest) - step
                return self.controls.run_input_line(
                    f"next {distance}" if distance >= 0 else f"back {-distance}"
                )
            case "mistakes", ReplayStep(game=game):
                return self._look_up(f"review {game.id or ''}")
            case "lines", _:
                return self.controls.leave_full_screen()
            case "rooms", _ if scene.menu:
                return self._look_up("rooms")
            case "matches", _:
                return self._look_up("results all")
            case "projector", _:
                self.controls.admit_projector(rest)
        return None

    def show_reply(self, reply: Reply, scene: Scene) -> None:
        """Put a reply where it belongs, which on the page may also be the result card."""
        if reply is _LOOKED_UP:
            return
        if not reply.events:  # Most moves have none.
            super().show_reply(reply, scene)
            return
        events = [_for_a_browser(event) for event in reply.events if not isinstance(event, ReplayBegun)]
        if has_result_card(scene) and events:
            if summary := result_summary_json(events):
                self.one_offs["summary"] = summary
            events = [event for event in events if not isinstance(event, ON_THE_CARD)]
        sheet_before = self.state.sheet
        is_unchanged = events == list(reply.events)
        super().show_reply(reply if is_unchanged else Reply(*events, look=reply.look), scene)
        if not reply.ok:
            self.one_offs["refused"] = True  # The same refusal twice would otherwise change no frame.
            self.state.sheet = self.state.sheet or sheet_before
        elif subject := next(filter(event_has_own_sheet, events), None):
            self._show_sheet_about(subject)

    def _show_sheet_about(self, subject: Event) -> None:
        state = self.state
        if not state.sheet:
            state.sheet = Sheet(state.status.message)
            state.status = EMPTY_STATUS
        state.sheet = state.sheet._replace(subject=subject)

    def _press(self, key: str, scene: Scene) -> Outcome | None:
        """Press a key, unless it would open the terminal's help or one of its menus."""
        is_an_action = any(action.key == key for action in scene.actions)
        if key in (HELP_KEY.key, "f1") or (key == "?" and not is_an_action):
            self.one_offs["open"] = "/help"
        elif key == LINES_KEY.key:  # A stray key must not turn the page into a terminal.
            return None
        elif self.state.is_modal or is_an_action or key == "escape":
            return self.handler.press_key(Key(key), scene)
        elif scene.menu:
            return None
        elif key == MORE.key:
            self.one_offs["more"] = more_menu_json(scene)
        else:
            return self.handler.press_key(Key(key), scene)
        return None

    def _go(self, address: str, scene: Scene) -> Outcome | None:
        self.state.close_prompt()
        self.state.close_sheet()
        line = command_for_page_address(address)
        if line is None or address.rstrip("/").casefold() == scene_page_address(scene).rstrip("/").casefold():
            return None
        if address == HOME or not _would_leave(line):
            return self._run_or_ask(line, scene)
        # Anyone can send a link, so the question says where this one leads.
        return self._run_or_ask(
            line, scene, f"Leave {'this room' if scene.room_view else 'your game'} for {address}?"
        )

    def _run_or_ask(self, line: str, scene: Scene, leave_question: str = "") -> Outcome | None:
        """Run a command, or ask first if its own key would, or if it would give up a game or a seat."""
        questions = {action.command: action.question for action in (*scene.more, *scene.actions)}
        question = questions.get(line) or questions.get(line.partition(" ")[0], "")
        stays_in_room = scene.room_view and line in ("join", "watch")
        if _would_leave(line) and questions.get(MENU.command) and not stays_in_room:
            question = leave_question or question or questions[MENU.command]
        if not question:
            self.state.close_prompt()
            return self.controls.run_input_line(line)
        self.state.asking = Action("", "", line, question)
        return None

    async def _look_up(self, line: str) -> Reply:
        """Run a command for data that the page shows in a place of its own, and leave the screen as it is."""
        with suppress(RefusedError):  # The page works without the data.
            outcome = self.controls.run_input_line(line)
            assert outcome
            match (await await_reply(outcome)).events:
                case [GameReviewed(review=review)]:
                    moves = review.judgements
                    self.one_offs["mistakes"] = [number for number in moves if moves[number].is_mistake]
                case [RoomsListed() as listed]:
                    self.one_offs["about"] = rooms_json(listed)
                case [MatchesListed(matches=matches)]:
                    self.one_offs["matches"] = [
                        (each.id, each.ended, each.rounds) for each in matches if each.over
                    ]
        return _LOOKED_UP


def _would_leave(line: str) -> bool:
    return line.partition(" ")[0] in LEAVING_COMMANDS


def _for_a_browser(event: Event) -> Event:
    """Return the event, but a new room's invitation with only its link, and no commands for a terminal."""
    if not isinstance(event, RoomOpened):
        return event
    return RoomOpened(replace(event.invitation, address=event.invitation.address._replace(port=None)))
