"""The terminal client. All of it is in __main__.py, so that one file can be copied and run alone."""
