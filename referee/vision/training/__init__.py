"""Trains the model from synthetic scenes: `python -m referee.vision.training`."""
