"""Wording as data, and the languages that turn it into words."""
