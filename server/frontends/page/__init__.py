"""Full screen, laid out by a browser. The script and the styles are in web/.

    a request       -> full screen's handler -> a command line, or a change of state
    (scene, state)  -> full screen's parts   -> frames.py -> JSON for those that changed

Both travel among a lobby port's lines: a request begins with a backslash, and a frame with the byte 0x1E.
"""
