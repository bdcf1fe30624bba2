"""An invented community, written as real git repositories and CSV files."""
