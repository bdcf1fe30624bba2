"""A person's decisions on who is who, which change both the upstream tables and the grants."""
