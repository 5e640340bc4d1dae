"""What all games share: seats, hosting, forfeits, clocks and the one command pipeline."""
