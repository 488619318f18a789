"""A referee for Rat Screw and a scorekeeper for Rat-a-Tat Cat.

The public interface is the `referee` command and its file formats, as docs/commands.md lists them.
"""

__all__ = ["__version__"]
__version__ = "0.2.1"
