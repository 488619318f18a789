"""The database: its files and tables, what is written to it and what is asked of it."""
