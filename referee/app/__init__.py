"""The only place where the devices meet the core: the loop, and putting a box together."""

from referee.app.box import Box as Box
from referee.app.listeners import Listener as Listener

__all__: list[str] = []
