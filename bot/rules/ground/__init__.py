"""The ground war: sides fight for Vital Points."""
