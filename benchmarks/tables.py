def print_table(header, rows):
    """In Markdown, ready for the docs."""
    for row in (header, ["---"] * len(header)):
        print("|", " | ".join(row), "|", flush=True)
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()
