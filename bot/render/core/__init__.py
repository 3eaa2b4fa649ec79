"""What every message is built from: posts, markup, buttons and shared lines."""
