"""What happened, as data. Nothing branches on a sentence: frontends/words/ makes those, last of all."""
