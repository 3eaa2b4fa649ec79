"""Tables and engines. Only the services use this package."""
