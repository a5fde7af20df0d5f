"""Sockets, limits, scheduling and shutdown. This is the only layer that writes to a player's socket.

It knows nothing of games. What it needs from them is passed in, as a `context.Application`. To follow a
client, read `server`, `admission` and then `connection`.
"""
