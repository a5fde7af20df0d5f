"""What terminals send and show: bytes to lines, keys, clicks and sizes, and frames to bytes. No I/O."""
