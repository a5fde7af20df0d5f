"""JSON mode: one object for each line, for bots and tests."""
