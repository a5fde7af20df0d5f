"""Lines, JSON and full screen: each turns input into the same actions, and state into output."""
