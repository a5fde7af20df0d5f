"""Full screen: one screen, described as data, and its layout for a terminal.

    a key or click  -> handler -> a command line, or a change of state
    (scene, state)  -> compose -> parts -> terminal/ -> the bytes for what changed

Only view.py and terminal/ know of cells, widths or escape sequences.
"""
