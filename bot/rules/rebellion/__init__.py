"""The rebellion: a monthly war between rebels and a Government, and the battles that it is made of."""
