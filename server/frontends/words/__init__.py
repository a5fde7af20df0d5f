"""Turns events into messages for players, with a module for each topic."""

from . import advice, base, cells, games, lessons, matches, players, ratings, records, rooms, verdicts  # noqa: F401 (each registers its sentences)
from .dispatch import describe, describe_parts, message_for, narrate, wording

__all__ = ["describe", "describe_parts", "message_for", "narrate", "wording"]
