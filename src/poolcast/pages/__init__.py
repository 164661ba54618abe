"""Web pages that the organiser sends round."""
