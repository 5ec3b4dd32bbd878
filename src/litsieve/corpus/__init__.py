"""Papers: their ids and text, and how they enter the database."""
