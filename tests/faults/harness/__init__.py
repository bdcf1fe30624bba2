"""What the fault tests are made with: drivers, a project, a model, and the audit of a database."""
