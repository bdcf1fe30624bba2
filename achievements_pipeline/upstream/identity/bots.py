"""Tells bots from people. A product's name can be a person's too, so none is matched on its own."""

import re
from collections.abc import Iterable

from achievements_pipeline.names import Identity

USUAL_BOTS = (
    "*[bot]",
    "*[bot]@*",
    "* build bot",
    "*commitbot",
    "dependabot*",
    "renovate bot",
    "github actions",
    "github action",
    "github-actions",
    "gitlab ci",
    "travis ci",
    "jenkins ci",
    "semantic-release-bot",
    "snyk-bot",
    "action@github.com",
    "actions@github.com",
    "bot@renovateapp.com",
    "gogs@fake.local",
    "noreply@weblate.org",
    # Coding assistants, which mostly appear as co-authors.
    "noreply@anthropic.com*",
    "noreply@openai.com*",
    "codex@openai.com*",
    "cursoragent@cursor.com*",
    "noreply@aider.chat*",
    "aider@aider.chat*",
    "openhands@all-hands.dev*",
    "copilot@github.com*",
    "*+copilot@users.noreply.github.com",
)

# These count only in a trailer, where a bare "Coverity" or "Gemini" is no person.
THANKED_TOOLS = (
    *("*oss-fuzz*", "*ossfuzz*", "oss fuzz*", "clusterfuzz*", "syzbot*", "syzkaller*", "*fuzzer"),
    *("*sanitizer", "asan", "ubsan", "msan", "tsan", "valgrind"),
    *("coverity*", "cppcheck", "sparse", "smatch", "coccinelle", "* analyzer", "* analyser"),
    *("codeql", "codesonar", "sonarqube", "sonarcloud", "pvs-studio", "lgtm*", "scan-build", "semgrep"),
    *("clang", "clang-*", "clang *", "gcc", "* compiler", "shellcheck", "codespell", "zizmor"),
    *("* robot", "* bot", "*-bot", "* ci", "ci", "buildbot", "autobuilds", "* ai", "zeropath", "* big sleep"),
    *("claude opus*", "claude sonnet*", "claude haiku*", "claude code*", "chatgpt*", "gpt-*", "gemini"),
    *("copilot", "github copilot", "codex*", "openai*", "cursor", "coderabbit*", "augment code"),
)


class Bots:
    """The usual bots and the settings' own: patterns for a whole name or address, where only * is special."""

    def __init__(self, patterns: Iterable[str] = ()) -> None:
        choices = (
            ".*".join(map(re.escape, pattern.split("*"))) for pattern in (*USUAL_BOTS, *patterns) if pattern
        )
        self._pattern = re.compile("|".join(choices), re.IGNORECASE)

    def __contains__(self, identity: Identity) -> bool:
        is_script = identity.name.endswith(".py") and "@" not in identity.name
        return is_script or any(self._pattern.fullmatch(part) for part in identity)
