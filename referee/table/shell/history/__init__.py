"""Past games: what is kept of them, and the screens that look back."""
