"""A listener made from a function."""

from collections.abc import Callable
from dataclasses import dataclass

from referee.messages.outputs import Output


@dataclass
class Hearing:
    take: Callable
    hears: object = Output
    may_block: bool = False
    name: str = "gadget"
