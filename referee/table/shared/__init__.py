"""What both games have in common: seating, their menus, and the story of a game."""
