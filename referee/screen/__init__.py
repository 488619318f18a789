"""The screen: views, drawn with pygame."""
