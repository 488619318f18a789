"""Rat-a-Tat Cat: the deck, the entries, and the score sheet that follows from them."""
