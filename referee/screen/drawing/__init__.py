"""What scenes draw with: the canvas, type, card faces, shapes and colours."""
