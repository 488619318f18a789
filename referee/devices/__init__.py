"""Thin drivers that turn pins, keys and ports into inputs, and cues into light and sound."""
