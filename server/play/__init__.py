"""Sessions, rooms and players: the only place where flow is decided. No I/O."""
