"""Rules become evidence: a source says which member did which piece of work."""
