"""Git repositories and CSV files in, upstream tables out. Nothing here awards or revokes."""

SITE_READS_NOTHING = (
    "This is the site's database, which the site fills; leave out --repo, --reviews and --posts."
)
