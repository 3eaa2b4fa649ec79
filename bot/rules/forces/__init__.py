"""Elements and the formations made of them."""
