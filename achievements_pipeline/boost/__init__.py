"""All that is Boost's: its website's database, its catalogue, `libraries.json` and formal reviews."""
