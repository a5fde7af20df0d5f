"""Sessions, and what every activity is made of: a run, a scene and events. No I/O."""
