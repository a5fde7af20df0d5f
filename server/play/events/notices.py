"""What the operator says."""

from dataclasses import dataclass

from .base import Event, Form


@dataclass(frozen=True, slots=True)
class Announcement(Event):
    form = Form.PROSE
    text: str
