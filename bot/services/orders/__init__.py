"""Orders on their way in, by DM, from the panel, by proxy and from the computer."""
