"""What the quality of a team's players adds to the strength that its results show."""
