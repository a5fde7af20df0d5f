"""What outlasts a game: saves, records, results and rankings."""
