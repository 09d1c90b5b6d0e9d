"""What a game declares in game.toml."""
