"""Tests of the whole system: the server as a process, and the real programs that people point at it."""
