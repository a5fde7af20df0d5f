"""What a player can type: one file a topic, with the usage, help and handler of a command together."""
