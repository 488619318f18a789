"""Stands in for Piper, at its command line."""
