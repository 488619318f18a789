"""Backups, and getting the history back from a backup or a damaged database."""
