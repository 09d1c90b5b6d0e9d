"""From cells and a rulebook to a checked game with its derived values."""
