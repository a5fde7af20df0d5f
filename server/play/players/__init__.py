"""Who a player is and what they may do: names, keys, bans and rate limits."""
