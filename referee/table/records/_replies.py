"""What the store says to the table."""


class Reply:
    __slots__ = ()
