"""Last Call: a REST game engine for party card games."""
