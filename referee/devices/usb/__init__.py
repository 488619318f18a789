"""Keyboards, numpads, encoders and pads on a box with no desktop, read from the kernel."""
