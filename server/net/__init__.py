"""Sockets, limits, scheduling and shutdown. The only layer that writes to a socket."""
