"""The commands that a player can type, one file to a topic.

A command's usage, help and handler stand together under `@command`. `table.py` gathers the commands, and
`interpreter.py` runs the one that a line names.
"""
