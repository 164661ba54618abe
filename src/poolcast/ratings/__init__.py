"""Rating sources, their match histories, and the models that are fitted to them."""
