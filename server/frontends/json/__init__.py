"""JSON mode: one object for each line, for bots and tests."""

from . import learning, records  # noqa: F401 (each registers its fields)
