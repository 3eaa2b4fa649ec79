"""The games. Pure: no Discord, storage, clock or global random."""
