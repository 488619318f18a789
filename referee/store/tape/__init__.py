"""The tape: a game's set-up and events, as JSON Lines."""
