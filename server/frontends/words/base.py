"""Greetings, goodbyes and settings, put into words."""

from ...play.events.base import (
    DisconnectReason,
    FullScreenDeclined,
    Goodbye,
    HelpShown,
    JsonModeStarted,
    LobbyGreeting,
    PreferenceChanged,
    Refused,
    VerbatimText,
)
from ...play.events.players import Announcement
from ...play.language.text import ban_sentence
from ...play.message import Heading, Message, Offer, Paragraph, Table, TextColumnFormat
from .dispatch import event_wording

ENDED = "The connection has ended."  # Some netcats stay open, so the player has to be told.

_GOODBYES = {
    DisconnectReason.QUIT: "Goodbye!",
    DisconnectReason.IDLE: "Goodbye: you were idle for {:g} seconds.",
    DisconnectReason.REPLACED: "You have logged in on another connection.",
    DisconnectReason.REMOVED: "The operator removed this name or restored a backup.",
    DisconnectReason.KEY_RESET: "The operator made you a new key. Log in with that.",
    DisconnectReason.OUTDATED: "The server was upgraded. Reload this page to play on.",
    DisconnectReason.SHUTDOWN: "The server is shutting down. Goodbye!",
    DisconnectReason.FAULT: "Sorry, something went wrong on the server.",
}
_LOBBY_COMMANDS = Table(
    ("Command", "What it does"),
    (
        ("quick", "race whoever is here, right now"),
        ("learn", "never played? Five minutes of lessons"),
        ("play [beginner|intermediate|expert]", "a game that never needs a guess"),
        ("race, coop, join CODE, rooms", "play with friends"),
        ("daily, scores", "today's board, and the best times"),
        ("screen", "keys and mouse, if you came by telnet"),
        ("help", "everything else"),
    ),
    text_columns=(TextColumnFormat("  ", 35), TextColumnFormat("   ")),
)
_PREFERENCES = {"color": "Colour", "ascii": "ASCII-only output", "quiet": "Quiet mode"}


@event_wording.register
def _(event: VerbatimText) -> str:
    return event.text


@event_wording.register
def _(event: Refused | HelpShown) -> Message:
    return event.message


@event_wording.register
def _(event: Goodbye) -> Message:
    if event.why is DisconnectReason.BANNED:
        reason = ban_sentence("You are banned", event.ban_ends)
    else:
        reason = _GOODBYES[event.why].format(event.idle_seconds)
    if not event.login_needs:
        return Message(f"{reason} {ENDED}")
    sentence = f"When it is back, connect and type login and your {event.login_needs}."
    log_in = Offer("Log in", "login", argument=event.login_needs.upper(), sentence=sentence)
    return Message(f"{reason} {ENDED}", Paragraph(log_in))


@event_wording.register
def _(event: Announcement) -> str:
    return f"From the operator: {event.text}"


@event_wording.register
def _(event: LobbyGreeting) -> Message:
    return Message(Heading(f"Minesweeper, with {event.online} online"), _LOBBY_COMMANDS)


@event_wording.register
def _(event: JsonModeStarted) -> str:
    return "JSON mode: one object for each line."


@event_wording.register
def _(event: FullScreenDeclined) -> Message:
    return Message(
        "Full screen needs telnet or the bundled client (python3 -m client HOST PORT).",
        Paragraph(
            Offer("Help", "help screen", "if you have only nc", sentence="With only nc, see help screen."),
            "Busybox telnet agrees once a connection.",
        ),
        "You can go on playing here.",
    )


@event_wording.register
def _(event: PreferenceChanged) -> str:
    return f"{_PREFERENCES[event.preference]} is {'on' if event.on else 'off'}."
