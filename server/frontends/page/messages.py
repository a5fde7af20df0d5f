"""Turns the parts of a message into JSON for the page. web/message.js shows them."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from ...engine.grid import Grid
from ...play.language.notation import ROW_LETTERS
from ...play.message import (
    Chart,
    CopyableText,
    DeviceSpecificText,
    ExplanationSteps,
    Figures,
    Form,
    FormField,
    Heading,
    MatchId,
    Message,
    Offer,
    Paragraph,
    Part,
    PlayerName,
    RecordId,
    RoomCode,
    Seconds,
    Span,
    Table,
    Timestamp,
    Value,
)
from ...play.scene import Action
from ..screen.keys import action_for_offer

JsonObject: TypeAlias = dict[str, Any]

_VALUE_TYPES: dict[type, str] = {
    RecordId: "record",
    RoomCode: "room",
    MatchId: "match",
    PlayerName: "name",
    Seconds: "seconds",
    Timestamp: "timestamp",
}


class EncodedJson(str):
    """A value that is JSON already, so that a room's standings are encoded once for everyone in it."""

    __slots__ = ()


def grid_json(grid: Grid) -> JsonObject:
    """Return a board's dimensions and row letters as JSON."""
    return {"width": grid.width, "stride": grid.stride, "letters": ROW_LETTERS[: grid.height]}


def message_json(message: Message, actions: Sequence[Action] = ()) -> list[JsonObject]:
    """Return a message's parts as JSON objects, each with its `kind`.

    An offer that one of `actions` carries out names that action's key, so its button asks the same question.
    """
    has_links = any(isinstance(part, Table) for part in message.parts)
    parts = (_without_needless_offers(part, has_links=has_links) for part in message.parts)
    return [_part(part, actions) for part in parts if not isinstance(part, Paragraph) or part.spans]


def form_json(form: Form) -> JsonObject:
    """Return a form as a JSON object."""
    fields = list(map(_field, form.fields))
    return {"kind": "form", "label": form.label, "command": form.command, "fields": fields}


def _without_needless_offers(part: Part, *, has_links: bool) -> Part:
    """Drop offers of the terminal's help, and those that ask for an id which a table already links to."""
    if not isinstance(part, Paragraph):
        return part

    def is_needed(span: Span) -> bool:
        if not isinstance(span, Offer):
            return True
        return span.command.partition(" ")[0] != "help" and not (has_links and span.argument)

    return Paragraph(*filter(is_needed, part.spans), cells=part.cells)


def _part(part: Part, actions: Sequence[Action]) -> JsonObject:
    match part:
        case Paragraph():
            spans = [_span(span, actions) for span in part.spans]
            return {"kind": "paragraph", "spans": spans, "cells": part.cells}
        case Heading():
            return {"kind": "heading", "text": part.text}
        case ExplanationSteps():
            return {"kind": "steps", "steps": [_part(step, actions) for step in part.steps]}
        case CopyableText():
            offer = _span(part.offer, actions) if part.offer else None
            return {"kind": "copyable", "text": part.text, "secret": part.secret, "offer": offer}
        case Figures():
            return {"kind": "figures", "figures": [(each.label, each.value) for each in part.figures]}
        case Table():
            rows = [list(map(_value, row)) for row in part.rows]
            return {"kind": "table", "headings": part.headings, "rows": rows, "own": part.own_row}
        case Chart():
            scale = {"values": part.values, "low": part.low, "high": part.high}
            return {"kind": "chart", "label": part.label, "summary": part.summary, **scale}
        case Form():
            return form_json(part)


def _span(span: Span, actions: Sequence[Action]) -> str | JsonObject:
    match span:
        case Offer():
            action = action_for_offer(span, actions)
            return {
                "label": span.label,
                "command": span.command,
                "argument": span.argument,
                "why": span.why,
                "key": action.key if action else "",
            }
        case DeviceSpecificText():
            return {"mouse": span.mouse, "touch": span.touch}
        case CopyableText():
            return _part(span, actions)
    return span


def _value(value: Value) -> Value | JsonObject:
    kind = _VALUE_TYPES.get(type(value))
    return {"type": kind, "value": value} if kind else value


def _field(field: FormField) -> JsonObject:
    return {
        "label": field.label,
        "kind": field.kind,
        "keyword": field.keyword,
        "default": field.default,
        "choices": field.choices,
        "note": field.note,
        "range": (field.allowed[0], field.allowed[-1]) if field.allowed else None,
    }
