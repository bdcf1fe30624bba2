"""The `achievements` command: a skin over the engine. Each command is imported only when it is run."""
