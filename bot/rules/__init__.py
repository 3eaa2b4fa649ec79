"""The rules of the games. They use no Discord, storage, clock or global random."""
