"""Who is who. Every reader hands its people to this package as signatures."""
