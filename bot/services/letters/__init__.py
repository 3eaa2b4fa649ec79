"""Letters between sides, and to and from the moderators. None of them touches an order or the record."""
