"""Lays out the parts of full screen in a terminal's rows and columns, and draws them.

`window.py` is the entry point. Most `draw_` functions return `Stamps`, which are styled lines keyed by
screen position, and the canvas calls one again only when its arguments change. The player's own board
changes too often for that, so `BoardPainter` compares it cell by cell.
"""
