"""Pure functions from the game and its lessons to SVG and HTML."""
