"""Pictures of boards. A worker draws them, so nothing here imports discord."""
