"""The values that the parts of the box send each other. They are plain data, and pure."""
