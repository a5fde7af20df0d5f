"""The solver: odds, hints, proofs, reviews of games, puzzles and no-guess boards.

Advice is worked out from a `Position` alone. A "number" or "clue" is an open cell, a "layout" is one way to
place the hidden mines, and the "frontier" is the numbers that touch an unknown cell. docs/solver.md
describes the methods.
"""
