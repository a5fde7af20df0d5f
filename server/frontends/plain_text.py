"""Turns the parts of a message into lines of text, for a terminal and for JSON's `text`."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import TypeAlias

from ..play.message import (
    ByDevice,
    Chart,
    Copyable,
    Field,
    FieldKind,
    Figures,
    Form,
    Heading,
    Message,
    Offer,
    Paragraph,
    Part,
    Seconds,
    Steps,
    Table,
    Timestamp,
    Value,
)
from ..protocols.columns import width_of

OfferWording: TypeAlias = Callable[[Sequence[Offer]], str]

_INDENT = "  "
_BARS = "▁▂▃▄▅▆▇█"


def typed_offers(offers: Sequence[Offer]) -> str:
    """Return the sentence that tells a player at a prompt what to type."""
    first = offers[0]
    if first.sentence:
        return first.sentence
    choices = ", or ".join(f"{offer.usage} {offer.why}".rstrip() for offer in offers)
    return f"{first.lead}, type {choices}." if first.lead else f"Type {choices}."


def as_text(message: Message, word_offers: OfferWording = typed_offers) -> str:
    """Return a message as lines. Full screen passes its own `word_offers`, which names keys."""
    return "\n".join(_part(part, word_offers) for part in message.parts)


def _part(part: Part, word_offers: OfferWording) -> str:
    match part:
        case Paragraph():
            return _paragraph(part, word_offers)
        case Heading():
            return part.text
        case Steps():
            return "\n".join(_INDENT + _paragraph(step, word_offers) for step in part.steps)
        case Copyable():
            return _INDENT + part.text
        case Figures():
            return ", ".join(f"{label} {value}" for label, value in part.figures)
        case Table():
            return _table(part)
        case Chart():
            return f"{_INDENT}{part.label:20} {_bars(part):20}  {part.summary}"
        case Form():
            return " ".join([part.command, *map(_usage, part.fields)])


def _paragraph(paragraph: Paragraph, word_offers: OfferWording) -> str:
    text = ""
    for are_offers, run in groupby(paragraph.spans, key=lambda span: isinstance(span, Offer)):
        spans = list(run)
        if are_offers:
            sentence = word_offers([span for span in spans if isinstance(span, Offer)])
            text = f"{text} {sentence}" if text else sentence
        else:
            text += "".join(span.typed if isinstance(span, ByDevice) else str(span) for span in spans)
    return text


def _table(table: Table) -> str:
    """Set out a table in columns, with numbers to the right."""
    rows = [list(map(_value, row)) for row in table.rows]
    if table.headings:
        rows.insert(0, list(table.headings))
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    numeric = [
        any(isinstance(row[index], int | Seconds) for row in table.rows) for index in range(len(widths))
    ]
    lines = ("  ".join(map(_padded, row, widths, numeric)) for row in rows)
    return "\n".join((_INDENT + line).rstrip() for line in lines)


def _padded(text: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - width_of(text))
    return padding + text if to_the_right else text + padding


def _value(value: Value) -> str:
    match value:
        case None:
            return "-"
        case Seconds():
            return f"{value:.2f} s"
        case Timestamp():
            return datetime.fromtimestamp(value, UTC).strftime("%Y-%m-%d %H:%M")
    return str(value)


def _bars(chart: Chart) -> str:
    scale = (len(_BARS) - 1) / (chart.high - chart.low) if chart.high > chart.low else 0
    return "".join(_BARS[round((min(value, chart.high) - chart.low) * scale)] for value in chart.values)


def _usage(field: Field) -> str:
    answers = {
        FieldKind.CHOICE: "|".join(field.choices),
        FieldKind.NUMBER: "N",
        FieldKind.TEXT: field.label.upper(),
        FieldKind.SWITCH: "",
    }
    return f"[{f'{field.keyword} {answers[field.kind]}'.strip()}]"
