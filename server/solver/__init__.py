"""Deduction, counting, proofs, odds, hints and the generator. Advice is worked out from a Position alone."""
