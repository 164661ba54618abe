"""Results as tables that any front end can show."""
