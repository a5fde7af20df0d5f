"""Names, games and scores in SQLite.

`SqliteStore` is the way in. Beneath it, a `WriteQueue` holds writes until the disk takes them, a
`DatabaseThread` runs every query off the event loop, and a `DataFile` guards the file. The queries are plain
blocking functions, in one module for each topic. A write that can be refused, such as claiming a name, skips
the queue and waits for the thread.
"""
