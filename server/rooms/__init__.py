"""Playing together: races, co-op, quick races and races against a ghost.

Start with `room.py`. A `Room` has a `Roster` of members, a `RoomNewsFeed` of news, a `Match` that adds up
points, and the current `Round`, which holds the rules of its kind of room. A `Seat` is the activity through
which one player's session takes part.
"""
