import re

import pytest

from server.frontends.plain_text import message_as_text
from server.frontends.words import message_for_events
from server.play.events.games import Won
from server.play.events.learning import LessonShown, LessonTopic
from server.play.events.records import ScoresListed
from server.play.message import (
    Chart,
    CopyableText,
    DeviceSpecificText,
    Message,
    Offer,
    Paragraph,
    PlayerName,
    RecordId,
    Seconds,
    Table,
    TextColumnFormat,
)
from server.play.persistence.data import BestTimeRow, UnrankedReason

PLAY = Offer("Play", "play", "to start one")
NEXT = Offer("Next", "next")
BACK = Offer("Back", "back")


@pytest.mark.parametrize(
    ("spans", "text"),
    [
        (("No game.", PLAY, "Or not."), "No game. Type play to start one. Or not."),
        ((NEXT, BACK), "Type next or back."),
        ((PLAY, NEXT), "Type play to start one, or next."),
        ((NEXT, BACK, PLAY), "Type next, back or play to start one."),
        ((Offer("Join", "join", argument="CODE"), NEXT), "Type join CODE, or next."),
        ((NEXT, Offer("Lock", "lock", lead="To stop that")), "Type next. To stop that, type lock."),
        ((NEXT, Offer("Help", "help", sentence="See help."), BACK), "Type next. See help."),
        (("Open it (", DeviceSpecificText("type a1", "click"), None, ")."), "Open it (type a1)."),
        (("Share: ", CopyableText("play 9x9")), "Share: play 9x9"),
    ],
)
def test_a_paragraph_reads_as_sentences(spans, text):
    assert message_as_text(Message(Paragraph(*spans))) == text


def test_a_table_lines_up_wide_names_and_numbers():
    table = Table(("Name", "Time"), ((PlayerName("雷雷雷"), Seconds(9)), (PlayerName("Al"), None)))
    assert message_as_text(Message(table)).splitlines() == [
        "  Name      Time",
        "  雷雷雷  9.00 s",
        "  Al           -",
    ]


def test_a_table_with_text_columns_leaves_out_its_headings_and_missing_values():
    columns = TextColumnFormat("", 3), TextColumnFormat(" best ")
    table = Table(("Game", "Best"), (("a", 1), ("b", None)), text_columns=columns)
    assert message_as_text(Message(table)) == "a   best 1\nb"


def test_a_chart_clips_what_is_above_its_scale():
    assert message_as_text(Message(Chart("wins", (0, 7, 99), 0, 7, "up"))).split() == ["wins", "▁██", "up"]


def test_scores_are_typed_and_mark_only_a_row_that_names_the_reader():
    scores = [BestTimeRow(1, "Ann", 9.5, 20, 0, "BOB"), BestTimeRow(2, "BOB", 11.0, 22, 0, None)]
    event = ScoresListed("beginner", scores)
    table = message_for_events(event, reader="BOB").parts[1]
    assert list(map(type, table.rows[0])) == [int, Seconds, int, RecordId, PlayerName]
    assert table.own_row == 1
    assert message_for_events(event, reader="Cy").parts[1].own_row is None


@pytest.mark.parametrize("reason", UnrankedReason)
def test_only_a_win_that_lacks_a_name_offers_one(reason):
    offers = [offer.usage for offer in message_for_events(Won(reason, "beginner")).offers]
    assert offers == (["name NAME"] if reason is UnrankedReason.NO_NAME else [])


@pytest.mark.parametrize("topic", LessonTopic)
def test_a_lesson_lists_the_cells_that_it_names(topic):
    _, *teaching = message_for_events(LessonShown(topic, 1, 6, done=False)).parts
    for paragraph in teaching:
        assert set(paragraph.cells) == set(re.findall(r"\b[a-z]\d\b", message_as_text(Message(paragraph))))
