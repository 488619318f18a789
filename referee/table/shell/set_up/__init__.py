"""Setting the box up from its own menu: sound, wiring, a tagged deck and the camera."""
