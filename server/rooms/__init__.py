"""Playing together. A room is a roster, a feed of news, and the current round."""
