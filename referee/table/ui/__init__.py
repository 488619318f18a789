"""The stage, and the scenes that know nothing of either game: menus, entries and questions."""
