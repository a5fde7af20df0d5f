"""Wire formats: bytes to events, and frames to bytes. No I/O, and nothing of the game."""
