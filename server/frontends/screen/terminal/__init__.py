"""The parts of full screen, laid out in a terminal's cells."""
