"""The only place where the devices meet the core: the loop, and putting a box together."""
