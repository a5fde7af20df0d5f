"""Help is data with no layout in it, and what a refusal offers is a command that works."""

import re

import pytest

from server.commands.command import command
from server.commands.interpreter import run_command_line
from server.commands.table import COMMANDS, TOPICS
from server.play.message import Paragraph, Table
from server.play.refusals import RefusedError

SUBJECTS = ["", "all", "moves", "dig", "marks", "levels", "3bv", "code", "keys", *TOPICS, *COMMANDS]
SUBJECTS += ["league", "rating"]


def texts_in(message):
    for part in message.parts:
        if isinstance(part, Paragraph):
            yield from (span for span in part.spans if isinstance(span, str))
        elif isinstance(part, Table):
            yield from (value for row in part.rows for value in row)


def offers_for(terminal, line):
    session = terminal.session
    with pytest.raises(RefusedError) as refusal:
        session.activity.play_input_line(line) or run_command_line(session, line)
    return refusal.value.offers


async def test_help_holds_no_line_breaks_or_aligned_columns(world):
    session = world.connect().session
    for line in ["rules", *(f"help {subject}" for subject in SUBJECTS)]:
        (event,) = run_command_line(session, line).events
        texts = list(texts_in(event.message))
        assert texts, line
        assert [text for text in texts if "\n" in text or "  " in text] == [], line


async def test_each_command_has_one_line_in_the_full_list(world):
    *rows, _prompt = (await world.connect().send("help all")).splitlines()
    expected = []
    for topic, commands in TOPICS.items():
        expected += [f"{topic.capitalize()}:", *(command.name for command in commands)]
    assert [row.split()[0] for row in rows] == expected


@pytest.mark.parametrize(
    ("line", "usages"),
    [
        ("socres", ["scores"]),
        ("nme", ["name NAME"]),
        ("flg", ["flag CELL"]),
        ("k7m-4qx", ["join K7M4QX"]),
        ("5x5-e5-2", ["play 5x5-e5-2"]),
        ("a1", ["play", "help"]),
        ("next", ["replay", "learn"]),
        ("help zzz", ["help"]),
    ],
)
async def test_a_refusal_offers_what_to_type_instead(world, line, usages):
    assert [offer.usage for offer in offers_for(world.connect(), line)] == usages


async def test_the_offer_for_a_pasted_key_logs_in(world):
    owner = await world.bot()
    key = (await owner.ask("name alice"))["key"]
    terminal = world.connect()
    (offer,) = offers_for(terminal, key)
    await terminal.send(offer.command)
    assert "alice" in await terminal.send("stats")


@pytest.mark.parametrize(
    ("arguments", "refused"),
    [({}, ["x"]), ({"optional": "N"}, []), ({"required": "[A] B"}, [""])],
)
def test_whether_arguments_are_needed_does_not_depend_on_how_help_writes_them(arguments, refused):
    probe = command("probe", "a test", **arguments)(lambda session, typed: None)

    def is_refused(typed):
        try:
            probe.check_arguments(typed)
        except RefusedError:
            return True
        return False

    assert list(filter(is_refused, ["", "x"])) == refused


async def test_rules_explains_marks_and_names_the_ways_out_of_it(world):
    text = await world.connect("marks").send("rules")
    assert "A number says how many" in text and "x (column), then y (row)" in text
    assert re.search(r"learn\b.*play\b.*quick\b", " ".join(text.split()))
    assert text.endswith("\nHow many mines do you want on the field? ")


@pytest.mark.parametrize("line", ["what?", "What?!", "what is this", "how do I play?", "huh"])
async def test_a_question_gets_one_line_that_points_to_rules(world, line):
    assert await world.connect("marks").send(line) == (
        "Expected a number of mines from 1 to 81. Type rules for how to play.\n"
        "How many mines do you want on the field? "
    )
    assert "Type rules" in await world.connect().send(line)
    assert (
        await world.connect("dig").send(line)
        == "Coordinate error, please re-enter\nPlease enter coordinates:\n"
    )
