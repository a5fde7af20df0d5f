"""What outlasts a game: a player's state, snapshots, records, results and rankings."""
