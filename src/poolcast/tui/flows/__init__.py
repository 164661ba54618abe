"""Series of dialogs that lead to one change."""
