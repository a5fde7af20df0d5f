"""The activities that one player does alone, one to a file."""
