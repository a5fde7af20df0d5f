"""Proofs that a cell is safe or a mine, in short steps that a player can check on the board."""
