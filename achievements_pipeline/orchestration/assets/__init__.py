"""The asset graph: upstream tables, each source's grants, the badges, then the pages."""
