"""What the operator says."""

from dataclasses import dataclass

from .base import Event


@dataclass(frozen=True, slots=True)
class Announcement(Event):
    text: str
