"""What the pictures of every kind of war are drawn with."""
