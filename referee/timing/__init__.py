"""Edges to presses, and events into the order in which they happened. Pure."""
