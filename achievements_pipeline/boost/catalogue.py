"""Boost's catalogue, and its rules for what is a library and what is documentation."""

from functools import lru_cache
from typing import Any

from achievements_pipeline.rules.programme import Declaration, Programme, Unit

_LIBRARY = Unit("library", "libraries")

DOCUMENTATION = (
    "Make a commit that changes a page in a doc or docs folder, or an .md, .rst, .adoc or .qbk file other "
    "than the top-level README.md. Merges, build files and anything under .github or html do not count."
)

BOOST = Programme(
    (
        Declaration(
            "library-authoring",
            "Library Authoring",
            "Be an author of a library.",
            "library_author",
            (1, 2, 4, 7, 14),
            _LIBRARY,
        ),
        Declaration(
            "library-versioning",
            "Library Versioning",
            "Have a library of yours ship in a release.",
            "version_author",
            (10, 27, 73, 197, 533),
            Unit("release", "releases"),
        ),
        Declaration(
            "code-commits",
            "Code Commits",
            "Author or co-author a commit.",
            "commits_master",
            (1, 12, 138, 1613, 18920),
            Unit("commit", "commits"),
        ),
        Declaration(
            "library-review",
            "Library Review",
            "Submit a library for formal review.",
            "reviewer",
            (1, 2, 3, 4, 5),
            Unit("submission", "submissions"),
        ),
        Declaration(
            "library-maintenance",
            "Library Maintenance",
            "Be a maintainer of a library.",
            "maintainer",
            (1, 2, 5, 10, 20),
            _LIBRARY,
        ),
        Declaration(
            "documentation",
            "Documentation",
            DOCUMENTATION,
            "documenter",
            (1, 3, 7, 19, 50),
            Unit("doc commit", "doc commits"),
        ),
        Declaration(
            "mailing-list",
            "Mailing List Participation",
            "Help on the mailing list, as recognised by a moderator.",
            "regular",
            (1, 3, 6, 15, 37),
        ),
        Declaration(
            "publisher",
            "News Posts Published",
            "Publish a news post.",
            "publisher",
            (1, 3, 7, 19, 50),
            Unit("post", "posts"),
        ),
    )
)

LIBRARIES_FILE = b"meta/libraries.json"
LIBRARY_TABLES: dict[str, dict[str, Any]] = {
    "library-authoring": {"title": "Library author"},
    "library-maintenance": {"title": "Library maintainer"},
    "library-versioning": {"title": "Shipped author"},
}
"""What `init` proposes where the repositories have that file."""

# These are parts of another library. Other keys with a slash, such as numeric/odeint, are libraries.
SUB_LIBRARIES = tuple(
    f"{parent}/{part}"
    for parent, parts in {
        "algorithm": "minmax string",
        "bind": "mem_fn ref",
        "functional": "factory forward hash overloaded_function",
        "math": "common_factor octonion quaternion special_functions statistical_distributions",
        "utility": "call_traits compressed_pair enable_if identity_type in_place_factories operators "
        "ostream_string result_of string_ref string_view swap value_initialized",
    }.items()
    for part in parts.split()
)


@lru_cache(maxsize=1 << 16)
def is_documentation(path: bytes) -> bool:
    """Tell whether a file is documentation, by the first of the site's rules that fits."""
    *folders, name = path.split(b"/")
    if b".github" in folders or b"html" in folders:
        return False
    if name.lower().endswith((b".json", b".yml", b".yaml", b".cmake", b".jam")) or name.startswith(
        b"Jamfile"
    ):
        return False
    if b"doc" in folders or b"docs" in folders:
        return True
    if path.lower() == b"readme.md":
        return False
    return name.lower().endswith((b".adoc", b".qbk", b".rst", b".md"))
