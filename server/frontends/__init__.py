"""Lines, JSON and full screen: each turns input into the same commands, and scenes into output."""
