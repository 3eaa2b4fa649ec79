"""Wars with regions, for drawing."""
