"""Turns events into messages for players, with a module for each topic."""

from . import advice, base, cells, games, lessons, matches, players, ratings, records, rooms, verdicts  # noqa: F401 (each registers its sentences)
from .dispatch import event_as_text, event_as_text_parts, event_wording, events_as_text, message_for_events

__all__ = ["event_as_text", "event_as_text_parts", "event_wording", "events_as_text", "message_for_events"]
