"""All that surrounds the games: the home menu, history, set-up and recovery from a bug."""
