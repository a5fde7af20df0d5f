"""Grids, minefields and the rules of classic Minesweeper, with no text, clock or I/O."""
