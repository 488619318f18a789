"""The screen's process: its display, its keys and pads, and its link to the box."""
