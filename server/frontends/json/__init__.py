"""JSON mode: one object for each line, for bots and tests."""

from . import learning  # noqa: F401 (it registers its fields)
