"""Keyboards, pads and scanners, whether SDL or the kernel reports them. Pure: no clock, no I/O."""
