"""Which cards are in one picture."""
