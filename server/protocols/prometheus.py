"""Writes metrics in Prometheus's text format, version 0.0.4."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_HELP_ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n"})
_LABEL_ESCAPES = _HELP_ESCAPES | str.maketrans({'"': r"\""})


class Metric(NamedTuple):
    """One Prometheus metric and its value: a counter if its name ends in `_total`, and otherwise a gauge."""

    name: str
    meaning: str
    value: float | Mapping[str, float]  # One number, or one for each value of `label`.
    label: str = ""


def encode_metrics(metrics: Iterable[Metric]) -> bytes:
    """Return metrics as the text that Prometheus scrapes."""
    lines = []
    for name, meaning, value, label in metrics:
        lines.append(f"# HELP {name} {meaning.translate(_HELP_ESCAPES)}\n")
        lines.append(f"# TYPE {name} {'counter' if name.endswith('_total') else 'gauge'}\n")
        if isinstance(value, Mapping):
            lines += (f'{name}{{{label}="{key.translate(_LABEL_ESCAPES)}"}} {value[key]}\n' for key in value)
        else:
            lines.append(f"{name} {value}\n")
    return "".join(lines).encode()
