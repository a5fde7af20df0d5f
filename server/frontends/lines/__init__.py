"""Line mode: text, then a prompt."""
