"""What players type, and how cells, levels and boards are written."""
