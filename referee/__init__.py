"""A referee for Rat Screw and a scorekeeper for Rat-a-Tat Cat.

The public interface is the `referee` command and its file formats. Every module whose name starts
with an underscore, and every name missing from a module's `__all__`, is private and may change.
"""

__all__ = ["__version__"]
__version__ = "0.1.0"
