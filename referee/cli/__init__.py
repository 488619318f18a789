"""The referee command."""

from referee.cli._main import main

__all__ = ["main"]
