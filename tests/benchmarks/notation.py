"""Cells and boards as a player types them. A cell is (row, column), from 0."""

import string

ROW_LETTERS = string.ascii_lowercase


def cell_name(cell):
    return f"{ROW_LETTERS[cell[0]]}{cell[1] + 1}"


def board_code(width, height, first, mines):
    bits = sum(1 << row * width + column for row, column in mines)
    return f"{width}x{height}-{cell_name(first)}-{bits:x}"
