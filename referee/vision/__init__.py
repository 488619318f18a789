"""Frames to cards. The only package that needs the `camera` extra."""
