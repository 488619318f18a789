"""The referee command."""

from referee.cli.command_line import main

__all__ = ["main"]
