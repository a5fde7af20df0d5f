"""Grids, minefields and the classic rules. No text, clock or I/O."""
