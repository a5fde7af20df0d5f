"""What a player can do. Each action takes a session, and returns a reply or raises RefusedError."""
