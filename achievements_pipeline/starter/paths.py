"""Finds where a project keeps its documentation, tests and CI."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import pairwise

from achievements_pipeline.rules.declared.patterns import Paths

_VENDORED = ("vendor/", "third_party/", "third-party/", "3rdparty/", "node_modules/")


class Layout:
    """The files that a project has had."""

    def __init__(self, paths: Collection[bytes]) -> None:
        self._paths = paths
        self._children: defaultdict[str, set[str]] = defaultdict(set)
        for path in paths:
            for folder, child in pairwise(path.decode(errors="replace").split("/")):
                self._children[folder].add(child)

    def documentation(self) -> list[str]:
        """The manual and its sources, without the lists that each release adds to."""
        folders = self._folders("doc", "docs", "documentation", "manual", "man")
        files = ("README*", "*.md", "*.mdx", "*.rst", "*.adoc", "*.asciidoc", "*.qbk", "*.texi", "*.pod")
        man_pages = "/*.[1-8]"
        lists = ("CHANGELOG*", "CHANGES*", "NEWS*", "RELEASE-NOTES*", "THANKS*", "AUTHORS*", "/.github/")
        others = self._folders("relnotes", "changelog", "changelogs", ".changeset", "testdata", "fixtures")
        return self._fitting([*folders, *files, man_pages], [*lists, *others, "*.po", "*.pot"])

    def tests(self) -> list[str]:
        """The usual folders and file names of tests."""
        names = (
            "test",
            "tests",
            "__tests__",
            "__test__",
            "testsuite",
            "unittests",
            "testdata",
            "regress",
            "e2e",
        )
        folders = self._folders(*names, "androidtest", "integration-tests", "integration_tests", "test-suite")
        files = ("*_test.*", "*_unittest.*", "test_*.py", "*_spec.rb", "*Test.java", "*Test.kt", "*Tests.cs")
        scripts = (
            f"*.{word}.{end}" for word in ("test", "spec") for end in ("js", "jsx", "mjs", "ts", "tsx")
        )
        # Deeper down, `testing` is mostly a part of the product.
        return self._fitting(["/t/", "/testing/", *folders, *files, *scripts])

    def ci(self) -> list[str]:
        """What the usual services read."""
        folders = ("/.github/workflows/", "/.gitea/workflows/", "/.forgejo/workflows/", "/.circleci/", "/ci/")
        files = (".gitlab-ci.yml", ".travis.yml", ".cirrus.yml", "*appveyor.yml", "*azure-pipelines.yml")
        return self._fitting([*folders, "/.ci/", "/.buildkite/", *files, "Jenkinsfile"])

    def _folders(self, *names: str) -> list[str]:
        """Spell these folders as the project does."""
        return sorted(f"{folder}/" for folder in self._children if folder.lower() in names)

    def _fitting(self, wanted: Iterable[str], unwanted: Iterable[str] = ()) -> list[str]:
        """Keep the patterns that add a file to those before them, and the exceptions that take one away."""
        exceptions = {pattern: Paths([pattern]) for pattern in (*unwanted, *_VENDORED)}
        kept: list[str] = []
        found: set[bytes] = set()
        for pattern in wanted:
            new = set(filter(Paths([pattern]).__contains__, self._paths)) - found
            if any(not any(path in paths for paths in exceptions.values()) for path in new):
                kept.append(pattern)
                found |= new
        return kept + [
            f"!{each}" for each, paths in exceptions.items() if any(map(paths.__contains__, found))
        ]
