"""The games: cards, patterns and house rules, events in and rulings out. Pure."""
