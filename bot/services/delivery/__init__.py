"""Getting posts to Discord, and finding what was missed there."""
