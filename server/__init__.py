"""Multiplayer Minesweeper for terminals. Every module is internal; docs/architecture.md is the map."""

__version__ = "1.2.0"
