"""Parsing of what players type, and the notation for cells, levels and boards."""
