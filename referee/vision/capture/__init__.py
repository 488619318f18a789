"""Frames from a camera or a file, each with its time."""
