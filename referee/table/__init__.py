"""What the table sees and keys: menus, seating and entry, from inputs to a plain view. Pure."""
