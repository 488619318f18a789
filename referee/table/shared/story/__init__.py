"""What games add up to: awards, graphs, falling records, matches and the evening's scoreboard."""
