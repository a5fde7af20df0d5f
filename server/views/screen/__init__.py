"""Full screen: keys and clicks become ordinary commands, and each frame is drawn whole, then diffed."""
