"""What a room offers as a button or a form is a command that works."""

import pytest

from server.commands.table import COMMANDS
from server.play import room_forms
from server.play.message import FormFieldKind
from server.play.refusals import RefusedError

from .helpers import room_of


def filled_in(form):
    """The command line for a form with every field at its last choice, its largest number, or on."""
    words = [form.command]
    for field in form.fields:
        if field.kind in (FormFieldKind.MATCH, FormFieldKind.FOLLOW_UP):  # test_matches.py covers these.
            continue
        words.append(field.choices[-1] if field.kind is FormFieldKind.CHOICE else field.keyword)
        if field.kind is FormFieldKind.NUMBER:
            words.append(str(field.allowed[-1]))
    return " ".join(words)


@pytest.mark.parametrize(
    ("before", "form", "expected"),
    [
        ("look", room_forms.OPEN_RACE, {"rounds": 50, "limit": 3600, "show": True, "public": True}),
        ("look", room_forms.OPEN_COOP, {"kind": "coop", "public": True}),
        ("race", room_forms.START_ROUND, {"limit": 3600, "show": True, "state": "countdown"}),
        ("coop", room_forms.START_COOP, {"round": 2}),
    ],
)
async def test_a_form_that_is_filled_in_sets_every_option(world, before, form, expected):
    ann = await world.bot()
    await ann.ask(before)
    room = (await ann.ask(filled_in(form)))["room"]
    assert {key: room[key] for key in expected} == expected
    assert (room["level"], room["players"][0]["lives"]) == ("30x16/99", 99)


@pytest.mark.parametrize(
    ("opening", "line", "offered"),
    [
        ("race", "end", "start"),
        ("race", "kick Ann", "leave"),
        ("race", "kick nobody", "look"),
        ("race", "quick 9x9/11", "race"),
        ("coop", "bot", "race"),
    ],
)
async def test_a_refusal_offers_a_command_that_works(world, opening, line, offered):
    _, ann = await room_of(world, opening, "Ann")
    name, _, arguments = line.partition(" ")
    with pytest.raises(RefusedError) as refusal:
        COMMANDS[name].run(ann.session, arguments)
    assert [offer.command for offer in refusal.value.offers] == [offered]
    assert "type" not in refusal.value.text.lower() and (await ann.ask(offered))["ok"]
