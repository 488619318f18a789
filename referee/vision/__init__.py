"""Turns a camera's frames into cards. It is the only package that needs the `camera` extra."""

import os

# ONNX Runtime reports its use over the network, unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
