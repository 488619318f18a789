"""Keeping the score of Rat-a-Tat Cat at the table."""
