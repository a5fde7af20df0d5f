"""The terminal client. It imports nothing of the server's, and also runs on the Python 3.9 of macOS."""
