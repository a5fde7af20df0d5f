"""The rules of the games, the solver and the generator. No text, clock or I/O."""
