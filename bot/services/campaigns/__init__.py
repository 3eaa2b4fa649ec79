"""Setting a campaign up, who plays and moderates it, moving it, and asking how it stands."""
