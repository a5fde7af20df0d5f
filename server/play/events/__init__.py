"""What happened, as data. No code branches on a sentence, since frontends/words/ makes those last of all."""
