"""How full screen shows the parts of a message."""

import pytest

from server.frontends.screen.compose import compose_screen
from server.frontends.screen.keys import text_with_key_prompts
from server.frontends.screen.parts import StatusLine
from server.play.events.base import CellHighlight
from server.play.message import Message, Offer, Paragraph
from server.play.scene import Action

from .screens import SMALL_GAME

ACTIONS = Action("r", "retry", "retry"), Action("t", "talk", "say "), Action("", "Rules", "rules")
RETRY = Offer("Retry", "retry", "to try again")


@pytest.mark.parametrize(
    ("offers", "expected"),
    [
        ([RETRY], "Press r to try again."),
        ([Offer("Talk", "say", argument="WORDS")], "Press t (talk)."),
        ([Offer("Rules", "rules", lead="To learn")], "To learn, type :rules."),
        (
            [RETRY, Offer("Name", "name", "to rank", "NAME")],
            "Press r to try again, or type :name NAME to rank.",
        ),
        ([Offer("Older", "history 2", "for more", sentence="See history 2.")], "Type :history 2 for more."),
    ],
)
def test_an_offer_names_its_key_or_else_what_to_type(offers, expected):
    assert text_with_key_prompts(Message(Paragraph(*offers)), ACTIONS) == expected


async def test_cells_that_a_message_names_are_marked_unless_advice_is(screen):
    await screen.press(SMALL_GAME)
    view = screen.terminal.frontend.display.view

    def marks():
        view.state.status = StatusLine(Message(Paragraph("Look.", cells=["a3", "z40"])))
        return compose_screen(view.refresh_scene(), view.state, None).board.marks

    assert marks() == {2: CellHighlight.CLUE}
    await screen.press(b"o")
    assert marks() == view.state.advice.marks != {2: CellHighlight.CLUE}


async def test_a_key_typed_without_login_is_not_repeated_whole(screen):
    key = "MHYYF-FAJHG-99EET-J4G7D"
    await screen.press(f":{key}\r".encode())
    assert "Did you mean login" in screen.text and "J4G7D" not in screen.text.upper()


async def test_a_heading_with_nothing_under_it_leaves_the_board_on_show(screen):
    await screen.press(SMALL_GAME + b":stats\r")
    assert "played 0, won 0." in screen.text and "Mines left" in screen.text and "close" not in screen.text
