"""Real servers, repositories and databases for the tests."""
