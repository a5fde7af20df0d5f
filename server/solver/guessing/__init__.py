"""Which cell to open when none is safe. `choice.best_guess` is the way in."""
