"""The one way into a pool's entries. It knows which picks have closed."""
