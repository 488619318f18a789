"""Draws a view with pygame."""
