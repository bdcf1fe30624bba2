"""The upstream tables, under the site's names.

On the site they are Django's, and only the columns that we read are listed. Standalone, we create
them, with the further columns that are marked STANDALONE. A source reads no marked column.
"""

import sqlalchemy as sa

from achievements_pipeline.store.columns import (
    STANDALONE,
    BigId,
    Moment,
    optional,
    reference,
    required,
    table,
)

content_types = table(
    "django_content_type",
    required("app_label", sa.String(100)),
    required("model", sa.String(100)),
    id_type=sa.Integer,
)

members = table(
    "users_user",
    required("email", sa.Text),
    optional("display_name", sa.Text),
    required("is_active", sa.Boolean),
    required("hide_badges", sa.Boolean),
    optional("chosen_name", sa.Text, info=STANDALONE),
    id_type=sa.Integer,
)

repositories = table(
    "pipeline_repository",
    required("location", sa.Text, unique=True),
    required("name", sa.Text),
    # The branch tips of the last complete read: what they reach needs no second reading.
    required("tips", sa.Text),
    # A digest of all that the libraries were last read from, and the warnings that this gave.
    required("libraries_digest", sa.Text),
    required("libraries_warnings", sa.Text),
    # The edition of the reader that last read all of it.
    optional("read_by", sa.Integer),
    # Its earlier locations, a line each.
    optional("moved_from", sa.Text),
    # Where it was cloned from, without any password.
    optional("remote", sa.Text),
    # The pins from which its commits' releases were last worked out, a line each.
    optional("walked", sa.Text),
    # Only shallow clones of it have been read.
    optional("is_shallow", sa.Boolean),
    info=STANDALONE,
)

mailmap_entries = table(
    "pipeline_mailmap",
    reference("repository_id", repositories),
    *(required(name, sa.Text) for name in ("used_name", "used_email", "name", "email")),
    info=STANDALONE,
)

# Standalone, one row is a signature: an identity as one repository's commits, or a file, give it.
signatures = table(
    "libraries_commitauthor",
    required("name", sa.Text),
    reference("user_id", members, nullable=True, index=True),
    required("is_bot", sa.Boolean),
    required("email", sa.Text, info=STANDALONE),
    required("origin", sa.String(20), info=STANDALONE),
    reference("repository_id", repositories, nullable=True, index=True, info=STANDALONE),
    # As written, then after the repository's mailmap. `name` and `email` are after the settings' too.
    required("raw_name", sa.Text, info=STANDALONE),
    required("raw_email", sa.Text, info=STANDALONE),
    required("mapped_name", sa.Text, info=STANDALONE),
    required("mapped_email", sa.Text, info=STANDALONE),
    # The member it belonged to until a mailmap or the bot list changed.
    optional("former_user_id", sa.Integer, info=STANDALONE),
    # The member that a person took it away from.
    optional("split_from_id", sa.Integer, info=STANDALONE),
    # The decision that holds it with its member: "merge", "split" or "different".
    optional("tied_by", sa.String(20), info=STANDALONE),
    # A mailmap gives its name.
    optional("is_mailmapped", sa.Boolean, info=STANDALONE),
    # For an account: the other addresses that its forge says are its own, a line each.
    optional("aliases", sa.Text, info=STANDALONE),
    # For someone whom a command added: what decisions.toml knows them by, since no history has them.
    optional("salt", sa.String(64), info=STANDALONE),
)

# A signature has left this member, who still has the grants for its work.
moves = table(
    "pipeline_move", required("signature_id", sa.BigInteger), required("user_id", sa.Integer), info=STANDALONE
)

# Two members of whom a person has said that they are two people.
different = table(
    "pipeline_different", required("user_id", sa.Integer), required("other_id", sa.Integer), info=STANDALONE
)

signed_in = signatures.c.origin
"""Where a signature stood: in a commit, a trailer, a tag, metadata, a file, a list or a forge."""

MENTIONED_IN = ("trailer", "owners")
"""Where someone else typed it."""

# What a signature could share with another. Who is who is worked out again only for those that share any.
signature_keys = table(
    "pipeline_signature_key",
    required("signature_id", sa.BigInteger, index=True),
    required("checksum", sa.BigInteger, index=True),
    info=STANDALONE,
)

# What a commit tells of who its author is.
clues = table(
    "pipeline_clue",
    reference("signature_id", signatures),
    required("kind", sa.String(20)),
    # A login, or the checksum of an address or a full name.
    required("value", sa.Text),
    required("sha", sa.String(64)),
    sa.UniqueConstraint("signature_id", "kind", "value", "sha", name="pipeline_clue_once"),
    info=STANDALONE,
)

# The people whom a repository's own files list, by the checksums of their names, addresses and logins.
listed_people = table(
    "pipeline_listed_person",
    reference("repository_id", repositories),
    optional("name", sa.BigInteger),
    # Between spaces.
    required("accounts", sa.Text),
    # The file lists someone else of this name.
    required("has_namesake", sa.Boolean),
    info=STANDALONE,
)

erased_keys = table("pipeline_erased", required("digest", sa.String(64), unique=True), info=STANDALONE)

UNRELEASED = 0
"""A contribution's `version_id` once it is known that no release holds its commit."""

# One person's part in one piece of work. Every reader of declared work writes here.
contributions = table(
    "pipeline_contribution",
    # A value of `from`.
    required("kind", sa.String(20)),
    reference("signature_id", signatures),
    # Names the work in its grants. A rewritten commit keeps its first sha.
    required("key", sa.Text),
    optional("done_at", Moment),
    required("title", sa.Text),
    required("link", sa.Text),
    # In lower case, and each between line ends: those of a forge, or else the slugs of the rules that match.
    required("labels", sa.Text),
    reference("repository_id", repositories, nullable=True),
    # Its archive or forge.
    optional("location", sa.Text),
    # The signature of the one who wrote it, where they earn nothing by it. No key: they may be erased.
    optional("author_id", BigId),
    # The first release that thanks for its commit. NULL until that is worked out.
    optional("version_id", BigId),
    # The ids of any others that do, between spaces: those of other lines, and of maintenance branches.
    optional("later_versions", sa.Text),
    # Where the commit was rewritten or squashed, the sha that it has today.
    optional("current_sha", sa.String(64)),
    # The rest is only for the kind "commits".
    optional("is_coauthor", sa.Boolean),
    optional("is_merge", sa.Boolean),
    optional("docs_files_changed", sa.Integer),
    optional("subject_checksum", sa.BigInteger),
    # The sha, or its start, of which its message says that it was cherry picked.
    optional("picked_from", sa.String(64)),
    sa.Index("pipeline_contribution_by", "signature_id", "kind", "done_at", info={"only_on": "postgresql"}),
    sa.Index(
        "pipeline_contribution_covering",
        "signature_id",
        "kind",
        "done_at",
        "key",
        "labels",
        "author_id",
        "docs_files_changed",
        "is_merge",
        info={"only_on": "sqlite"},
    ),
    sa.Index("pipeline_contribution_in", "repository_id", "version_id"),
    sa.Index("pipeline_contribution_at", "done_at", sqlite_where=sa.text("kind = 'commits'")),
    sa.Index(
        "pipeline_contribution_of", "kind", "key", sqlite_where=sa.text("kind NOT IN ('commits', 'trailers')")
    ),
    sa.Index(
        "pipeline_contribution_rewritten", "current_sha", sqlite_where=sa.text("current_sha IS NOT NULL")
    ),
    sa.Index("pipeline_contribution_picked", "picked_from", sqlite_where=sa.text("picked_from IS NOT NULL")),
    info=STANDALONE,
)

# On the site, a table. Standalone, a view of the contributions of the kind "commits".
commits = table(
    "libraries_commit",
    required("sha", sa.String(64)),
    reference("author_id", signatures),
    optional("committed_at", Moment),
    required("is_merge", sa.Boolean),
    required("docs_files_changed", sa.Integer),
    reference("repository_id", repositories, info=STANDALONE),
    optional("current_sha", sa.String(64), info=STANDALONE),
    required("is_coauthor", sa.Boolean, info=STANDALONE),
    required("subject_checksum", sa.BigInteger, info=STANDALONE),
    optional("picked_from", sa.String(64), info=STANDALONE),
)

# What is needed to know a commit again after it has left the history. It earns nothing.
former_commits = table(
    "pipeline_former_commit",
    required("commit_id", sa.BigInteger),
    required("sha", sa.String(64)),
    optional("current_sha", sa.String(64)),
    reference("author_id", signatures),
    reference("repository_id", repositories),
    optional("committed_at", Moment),
    required("subject_checksum", sa.BigInteger),
    optional("picked_from", sa.String(64)),
    info=STANDALONE,
)

# A commit's key, or a release's tag, that names the same work as an earlier one.
copies = table(
    "pipeline_copy",
    required("key", sa.Text),
    required("original", sa.Text),
    # Only for a tag.
    reference("repository_id", repositories, nullable=True),
    sa.Index("pipeline_copy_of", "key"),
    info=STANDALONE,
)

libraries = table("libraries_library", required("name", sa.Text), optional("key", sa.Text, unique=True))

versions = table(
    "versions_version",
    required("name", sa.Text),
    optional("release_date", sa.Date),
    required("beta", sa.Boolean),
    required("full_release", sa.Boolean),
    reference("repository_id", repositories, info=STANDALONE),
    # Orders the releases of one day.
    optional("made_at", Moment, info=STANDALONE),
    # The name of its line: empty for the main one, and NULL until that is worked out.
    optional("line", sa.Text, info=STANDALONE),
    # For a package's release, the folders that it keeps to, a line each.
    optional("folders", sa.Text, info=STANDALONE),
)

# The commit of a repository that a release holds: the tagged one, or a submodule's.
pins = table(
    "pipeline_pin",
    reference("repository_id", repositories),
    required("version_id", BigId),
    required("sha", sa.String(64)),
    info=STANDALONE,
)

library_versions = table(
    "libraries_libraryversion",
    reference("library_id", libraries),
    reference("version_id", versions, index=True),
    reference("repository_id", repositories, info=STANDALONE),
    # Its authors are a later release's, because its own metadata could not be read.
    required("stands_in", sa.Boolean, info=STANDALONE),
)

credits = table(
    "pipeline_credit",
    reference("libraryversion_id", library_versions, index=True),
    reference("signature_id", signatures),
    required("role", sa.String(20)),
    info=STANDALONE,
)


def _members_of(name: str, column: str, target: sa.Table) -> sa.Table:
    return table(
        name,
        reference(column, target),
        reference("user_id", members),
        sa.UniqueConstraint(column, "user_id", name=f"{name}_once"),
        id_type=sa.Integer,
    )


library_authors = _members_of("libraries_library_authors", "library_id", libraries)
version_authors = _members_of("libraries_libraryversion_authors", "libraryversion_id", library_versions)
version_maintainers = _members_of(
    "libraries_libraryversion_maintainers", "libraryversion_id", library_versions
)

reviews = table(
    "versions_review",
    required("submission", sa.Text),
    required("submitter_raw", sa.Text),
    required("review_dates", sa.Text),
    required("file", sa.Text, info=STANDALONE),
)

review_submitters = table(
    "versions_review_submitters",
    reference("review_id", reviews, index=True),
    reference("commitauthor_id", signatures),
    id_type=sa.Integer,
)

posts = table(
    "news_entry",
    required("slug", sa.Text),
    required("title", sa.Text),
    required("external_url", sa.Text),
    required("publish_at", Moment),
    reference("author_id", members, nullable=True),
    optional("moderator_id", sa.Integer),
    optional("approved_at", Moment),
    optional("deleted_at", Moment),
    optional("signature_id", BigId, info=STANDALONE),
    required("file", sa.Text, info=STANDALONE),
)

# How far one kind of work has been read from an archive or a forge.
bookmarks = table(
    "pipeline_place",
    required("kind", sa.String(20)),
    required("location", sa.Text),
    # A repository's address led to it, so it serves the rules that name no forge.
    required("is_default", sa.Boolean),
    required("is_whole", sa.Boolean),
    required("error", sa.Text),
    # JSON, which only its reader understands.
    required("bookmarks", sa.Text),
    sa.UniqueConstraint("kind", "location", name="pipeline_place_once"),
    info=STANDALONE,
)

# Under which rule an achievement's work was last read from a repository or a file, and how that went.
checkpoints = table(
    "pipeline_rule_mark",
    required("achievement", sa.Text),
    required("location", sa.Text),
    required("digest", sa.String(64)),
    required("is_whole", sa.Boolean),
    required("error", sa.Text),
    sa.UniqueConstraint("achievement", "location", name="pipeline_rule_mark_once"),
    info=STANDALONE,
)

SIGNED_WORK = (
    contributions.c.signature_id,
    former_commits.c.author_id,
    credits.c.signature_id,
    review_submitters.c.commitauthor_id,
    posts.c.signature_id,
)
"""Every column by which a piece of work points at a signature."""
