"""What a single text means: a heading, a match, a question, or a pick for one."""
