"""Wire formats, as parsers and encoders that do no I/O and know nothing of the game."""
