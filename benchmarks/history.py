"""Invents a large history: many people, a few of them prolific, with trailers, merges and release tags."""

import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

COMMITS_PER_PERSON, COMMITS_PER_RELEASE = 40, 10_000
_START, _SECONDS_APART = 1_100_000_000, 600
_SYLLABLES = [a + b for a in "bdfghjklmnprstvz" for b in ("a", "e", "i", "o", "u", "an", "el", "or")]

SETTINGS = """\
[achievements.tests]
from = "commits"
paths = ["/tests/"]
ranks = [1, 5, 25, 100, 500]

[achievements.patch-review]
from = "trailers"
trailers = ["Reviewed-by"]
ranks = [1, 10, 50, 200, 800]

[achievements.regular]
from = "commits"
per = "month"
ranks = [1, 3, 12, 36, 72]

[achievements.releases]
from = "tags"
ranks = [1, 5, 25]
"""


def _person(number: int, *, at_work: bool = False) -> str:
    chance = random.Random(number)
    given, family = ("".join(chance.choices(_SYLLABLES, k=k)) for k in (2, 4))
    return f"{given.title()} {family.title()} <{given}.{family}@{'work' if at_work else 'home'}.test>"


def _commands(first: int, last: int) -> Iterator[str]:
    """Someone new comes with every 40th commit. Every 20th is a merge of the one before it."""
    chance, people = random.Random(first), [_person(n) for n in range(last // COMMITS_PER_PERSON + 1)]
    yield from ["reset refs/heads/main\nfrom refs/heads/main^0\n"] * (first > 1)
    for n in range(first, last + 1):
        known = n // COMMITS_PER_PERSON + 1
        who, other = (int(known * chance.random() ** 4) for _ in range(2))
        who = known - 1 if n % COMMITS_PER_PERSON == 0 else who
        author = _person(who, at_work=True) if who % 10 == 3 and n % 2 else people[who]
        when = f"{_START + n * _SECONDS_APART} +0000"
        folder = chance.choices(["src", "tests", "docs"], [7, 2, 1])[0]
        message = f"{folder}: change number {n}\n\nWhy it was needed.\n\nSigned-off-by: {author}\n"
        message += f"Reviewed-by: {people[other]}\n" * (n % 3 == 0) + f"Co-authored-by: {people[other]}\n" * (
            n % 50 == 1
        )
        yield f"commit refs/heads/main\nmark :{n}\ncommitter {author} {when}\ndata {len(message)}\n{message}"
        if n % 20 == 0 and n - 2 >= first:
            yield f"from :{n - 2}\nmerge :{n - 1}\n"
        else:
            path = "/".join([folder, *(str(chance.randrange(12)) for _ in range(3))])
            yield f"M 100644 inline {path}.txt\ndata {len(str(n))}\n{n}\n"
        if n % COMMITS_PER_RELEASE == COMMITS_PER_RELEASE // 2:
            yield f"tag v1.{n // COMMITS_PER_RELEASE}\nfrom :{n}\ntagger {people[0]} {when}\ndata 0\n"


def grow(folder: Path, first: int, last: int) -> None:
    """Add the commits with these numbers to a bare repository, which is made if need be."""
    if not folder.exists():
        subprocess.run(["git", "init", "--quiet", "--bare", "--initial-branch=main", folder], check=True)
    command = ["git", "-C", folder, "fast-import", "--quiet"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, text=True) as git:
        git.stdin.writelines(_commands(first, last))
    if git.returncode:
        raise SystemExit("git could not import the history")
