"""What can be played alone: one activity a file."""
