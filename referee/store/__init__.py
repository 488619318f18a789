"""What outlives a game: tapes, the database and statistics."""
