"""One suite that every game passes. It knows no game: a new one is covered with no edit here."""
