"""Chooses the cell to open when none is provably safe. `choice.best_guess` is the entry point."""
