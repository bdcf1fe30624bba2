"""Gathers the clues in a batch of commits, with those that take a look at a commit's parents."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from achievements_pipeline.names import Identity, address, forge_login, spelling_of
from achievements_pipeline.readers.git.log import Commit, stream_commits
from achievements_pipeline.readers.git.program import Git
from achievements_pipeline.readers.identity.clues import FOLLOWS, MERGED, STARTED, are_alike, checksum

_JOB, _SOON = "github-actions[bot]", timedelta(hours=1)


class Found(NamedTuple):
    """A clue, whom it is about, and the commit that gives it."""

    who: Identity
    kind: str
    value: str
    sha: str


def clues_in(commits: Sequence[Commit], git: Git) -> list[Found]:
    """List them all. They are the same however the history is cut into batches."""
    merges = [(each, *each.merged) for each in commits if each.merged]
    children = [(each, each.parent) for each in commits if each.parent and _is_own_work(each)]
    jobs = [(each, each.parent) for each in commits if each.parent and _is_by_a_job(each)]
    known = {each.sha: each for each in commits}
    if earlier := {*(last for _, _, last in merges), *(sha for _, sha in (*children, *jobs))} - known.keys():
        known |= {each.sha: each for each in stream_commits(git, earlier, (), "--no-walk")}
    return [
        *(Found(each.author, *clue, each.sha) for each in commits for clue in each.clues),
        *(
            Found(tip.author, MERGED, login, merge.sha)
            for merge, login, last in merges
            if (tip := known.get(last)) and _is_by_the_sender(tip, merge)
        ),
        *(
            Found(each.author, FOLLOWS, str(checksum(spelling_of(parent.author))), each.sha)
            for each, sha in children
            if (parent := known.get(sha)) and _goes_on_from(each, parent)
        ),
        *(
            Found(each.author, STARTED, str(checksum(spelling_of(parent.author))), each.sha)
            for each, sha in jobs
            if (parent := known.get(sha)) and _was_started_by(each, parent)
        ),
    ]


def _is_own_work(commit: Commit) -> bool:
    """Tell whether its author made it, and neither a forge nor someone who applied a patch."""
    return not commit.is_merge and commit.committer == commit.author


def _is_by_a_job(commit: Commit) -> bool:
    """GitHub's usual actions commit as the job, and give as the author the login that started it."""
    return commit.committer.name == _JOB and commit.author.name.lower() == forge_login(commit.author.email)


def _was_started_by(commit: Commit, parent: Commit) -> bool:
    """What the forge merged may be anyone's, but a commit of one's own is mostly pushed by its author."""
    if not (commit.authored_at and parent.authored_at and _is_own_work(parent)):
        return False
    return timedelta() <= commit.authored_at - parent.authored_at < _SOON


def _is_by_the_sender(last: Commit, merge: Commit) -> bool:
    """A sender may pass on another's commit, and a maintainer may merge the branch's base into it."""
    committer = address(last.committer.email)
    is_passed_on = committer not in (None, address(last.author.email), address(merge.committer.email))
    return not last.is_merge and (not is_passed_on or are_alike(last.author, last.committer))


def _goes_on_from(commit: Commit, parent: Commit) -> bool:
    return (
        commit.author != parent.author
        and commit.zone == parent.zone
        and _is_own_work(parent)
        and are_alike(commit.author, parent.author)
    )
