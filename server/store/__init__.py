"""Names, games and scores in SQLite."""
