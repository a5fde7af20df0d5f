"""Lines, JSON, full screen and the page: each turns input into the same commands, and scenes into output."""
