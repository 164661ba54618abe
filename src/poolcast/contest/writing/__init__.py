"""Writing rulebooks for people who do not write YAML: presets, and a form."""
