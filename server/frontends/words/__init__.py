"""The one place where events become sentences, a file a topic."""

from . import advice, base, cells, games, lessons, players, records, rooms, verdicts  # noqa: F401 (each registers its sentences)
from .dispatch import describe, message_for, narrate, wording

__all__ = ["describe", "message_for", "narrate", "wording"]
