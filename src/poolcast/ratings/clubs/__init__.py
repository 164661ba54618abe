"""Club football: its competitions, and the fixtures and results that openfootball lists for them."""
