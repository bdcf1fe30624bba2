"""Git repositories and CSV files in, upstream tables out. Nothing here awards or revokes."""
