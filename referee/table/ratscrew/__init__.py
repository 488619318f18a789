"""Rat Screw at the table: its keys, its dealer, its corrections and its words."""
