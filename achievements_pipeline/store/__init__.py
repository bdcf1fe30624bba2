"""Tables, connections, locks and migrations: the only code that tells SQLite from PostgreSQL."""
