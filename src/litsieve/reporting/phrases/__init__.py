"""Finding the phrases that set some papers apart from others, with no list of words."""
