"""Turns the parts of a message into lines of text, for a terminal and for JSON's `text`."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from typing import TypeAlias

from ..play.message import (
    Chart,
    CopyableText,
    DeviceSpecificText,
    ExplanationSteps,
    Figures,
    Form,
    FormField,
    FormFieldKind,
    Heading,
    Message,
    Offer,
    Paragraph,
    Part,
    Seconds,
    Span,
    Table,
    TextColumnFormat,
    Timestamp,
    Value,
)
from ..protocols.columns import display_width

OfferWording: TypeAlias = Callable[[Sequence[Offer]], str]

_INDENT = "  "
_BARS = "▁▂▃▄▅▆▇█"


def what_to_type_sentence(offers: Sequence[Offer]) -> str:
    """Return the sentence that tells a player at a prompt what to type."""
    first = offers[0]
    if first.sentence:
        return first.sentence
    choices = ", or ".join(_choices(offers))
    return f"{first.lead}, type {choices}." if first.lead else f"Type {choices}."


def _choices(offers: Sequence[Offer]) -> Iterator[str]:
    """Yield the clauses of a sentence of offers. Bare commands share one: "next or back to step"."""
    commands: list[str] = []
    for count, offer in enumerate(offers, 1):
        if offer.why or offer.argument or count == len(offers):
            others = f"{', '.join(commands)} or " if commands else ""
            yield f"{others}{offer.usage} {offer.why}".rstrip()
            commands = []
        else:
            commands.append(offer.usage)


def message_as_text(message: Message, word_offers: OfferWording = what_to_type_sentence) -> str:
    """Return a message as lines. Full screen passes its own `word_offers`, which names keys."""
    return "\n".join(_part(part, word_offers) for part in message.parts)


def _part(part: Part, word_offers: OfferWording) -> str:
    match part:
        case Paragraph():
            return _paragraph(part, word_offers)
        case Heading():
            return part.text + part.ending
        case ExplanationSteps():
            return "\n".join(_INDENT + _paragraph(step, word_offers) for step in part.steps)
        case CopyableText():
            return _INDENT + part.text
        case Figures():
            return ", ".join(each.phrase or f"{each.label} {each.value}" for each in part.figures)
        case Table():
            return _table(part)
        case Chart():
            return f"{_INDENT}{part.label:20} {_bars(part):20}  {part.summary}"
        case Form():
            return " ".join([part.command, *map(_usage, part.fields)])


def _paragraph(paragraph: Paragraph, word_offers: OfferWording) -> str:
    sentences = (
        word_offers(run) if isinstance(run, list) else run for run in _words_and_offers(paragraph.spans)
    )
    return " ".join(filter(None, sentences))


def _words_and_offers(spans: Sequence[Span]) -> list[str | list[Offer]]:
    """Join neighbouring words into one string, and gather the offers that share a sentence into a list."""
    runs: list[str | list[Offer]] = []
    for span in spans:
        last = runs[-1] if runs else None
        if not isinstance(span, Offer):
            if isinstance(last, str):
                runs[-1] = last + _words(span)
            else:
                runs.append(_words(span))
        elif isinstance(last, list) and not (span.lead or span.sentence):
            last.append(span)
        else:
            runs.append([span])
    return runs


def _words(span: str | DeviceSpecificText | CopyableText) -> str:
    match span:
        case DeviceSpecificText():
            return span.typed
        case CopyableText():
            return span.text
    return span


def _table(table: Table) -> str:
    if table.text_columns:
        lines = [table.text_heading] if table.text_heading else []
        return "\n".join(lines + [_row(row, table.text_columns) for row in table.rows])
    rows = [list(map(_value, row)) for row in table.rows]
    if table.headings:
        rows.insert(0, list(table.headings))
    columns = [
        TextColumnFormat(
            _INDENT,
            width=max(map(display_width, texts)),
            right_aligned=any(isinstance(row[index], int | Seconds) for row in table.rows),
        )
        for index, texts in enumerate(zip(*rows, strict=True))
    ]
    return "\n".join(_row(row, columns) for row in rows)


def _row(values: Sequence[Value], columns: Sequence[TextColumnFormat]) -> str:
    line = ""
    for value, (before, width, right_aligned) in zip(values, columns, strict=True):
        if value is not None:
            text = _value(value)
            padding = " " * (width - display_width(text))
            line += before + (padding + text if right_aligned else text + padding)
    return line.rstrip()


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


def _usage(field: FormField) -> str:
    answers = {
        FormFieldKind.CHOICE: "|".join(field.choices),
        FormFieldKind.NUMBER: "N",
        FormFieldKind.MATCH: "ID",
        FormFieldKind.SWITCH: "",
        FormFieldKind.FOLLOW_UP: "afterwards",
    }
    return f"[{f'{field.keyword} {answers[field.kind]}'.strip()}]"
