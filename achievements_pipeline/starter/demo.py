"""Invents Lantern: a superproject, its libraries, their people, and ten years of their work."""

import csv
import json
import random
import tempfile
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from pathlib import Path

from achievements_pipeline.boost.metadata import METADATA_PATH
from achievements_pipeline.names import Identity, fold
from achievements_pipeline.readers.git.program import Git
from achievements_pipeline.starter.demo_history import History

NAMES = (
    *("Ada Vale", "Bo Lund", "Chidi Okoro", "Dalia Haddad", "Émile Roussel", "Fen Zhao", "Greta Sørensen"),
    *(
        "Hiro Tanabe",
        "Inés Barrientos",
        "Jonas Weiß",
        "Kavya Iyer",
        "Łucja Wrona",
        "Mateo Quispe",
        "Nia Mbeki",
    ),
    *(
        "Orla O'Dwyer",
        "Pat Talbot",
        "Quang Trần",
        "Rosa Almeida",
        "Sami Lehto",
        "Тая Орлова",
        "Uma Rao",
        "Wim de Graaf",
    ),
)
PEOPLE = tuple(Identity(name, f"{fold(name).replace(' ', '.')}@lantern.example") for name in NAMES)
LIBRARIES = ("wick", "flame", "glass", "handle", "shade", "spark", "ember", "beacon")
# The last release is of the last November, so that the last twelve months hold work.
_FIRST_YEAR = (datetime.now(UTC) - timedelta(320)).year - 9
RELEASES = tuple(datetime(_FIRST_YEAR + n // 3, 4 * (n % 3) + 3, 15, 12, tzinfo=UTC) for n in range(30))
BOT = Identity("tidy[bot]", "tidy[bot]@users.noreply.github.com")
SETTINGS = files(__package__).joinpath("demo.toml").read_text(encoding="utf-8")


def invent_community(folder: Path) -> Path:
    """Write the community, the same but for its years, unless it is there. Return its settings file."""
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            _write(Path(scratch) / "demo", random.Random(7))
            (Path(scratch) / "demo").rename(folder)
    return folder / "achievements.toml"


def _first_release(library: int) -> int:
    return 3 * max(library - 1, 0)


def _authors(library: int) -> list[Identity]:
    return list(dict.fromkeys([PEOPLE[library], *PEOPLE[library % 2 : library % 2 + 1] * (library % 3 != 2)]))


def _write(folder: Path, chance: random.Random) -> None:
    libraries = {
        name: _library(n, chance).write(folder / "repositories" / f"{name}.git")
        for n, name in enumerate(LIBRARIES)
    }
    _superproject(libraries).write(folder / "repositories" / "lantern.git")
    reviews = (
        (
            name.title(),
            " and ".join(p.name for p in _authors(n)),
            f"{RELEASES[_first_release(n)] - timedelta(60):%B %d, %Y}",
            "Accepted",
        )
        for n, name in enumerate(LIBRARIES)
    )
    _write_csv(folder / "reviews.csv", ("submission", "submitters", "review_dates", "result"), reviews)
    posts = (
        (chance.choice(PEOPLE[3:9:2]).name, f"Lantern 1.{n} is out", f"{on:%Y-%m-%d}")
        for n, on in enumerate(RELEASES)
    )
    _write_csv(folder / "posts.csv", ("author", "title", "date"), posts)
    talks = (
        (chance.choice(PEOPLE[1:14:3]).name, f"Inside {name.title()}", f"{RELEASES[3 * n + 2]:%Y-%m-%d}")
        for n, name in enumerate(LIBRARIES)
    )
    _write_csv(folder / "talks.csv", ("speaker", "title", "date"), talks)
    (folder / "achievements.toml").write_text(SETTINGS, encoding="utf-8")


def _library(number: int, chance: random.Random) -> History:
    name, history, authors = LIBRARIES[number], History(), _authors(number)
    maintainers = [str(person).replace("@", " -at- ") for person in (authors[0], PEOPLE[2 + number % 3])]
    metadata = {
        "key": name,
        "name": name.title(),
        "authors": [p.name for p in authors],
        "maintainers": maintainers,
    }
    first = _first_release(number)
    history.commit(
        authors[0], RELEASES[first] - timedelta(121), f"Start {name}", {METADATA_PATH: json.dumps(metadata)}
    )
    for release in range(first, len(RELEASES)):
        crowd = [*authors * 6, *PEOPLE[: 5 + release * 2 // 3], BOT]
        for days in sorted(chance.sample(range(1, 118), chance.randint(4, 14)), reverse=True):
            path = chance.choice(
                [f"src/{name}.py", f"src/{name}.py", f"tests/test_{name}.py", "docs/guide.md"]
            )
            helper = f"\n\nCo-authored-by: {chance.choice(crowd)}" if chance.random() < 0.05 else ""
            at = RELEASES[release] - timedelta(days)
            message = f"Improve {path}{helper}{_thanks(f'{name} {at}', PEOPLE[: 8 + release // 2])}"
            history.commit(chance.choice(crowd), at, message, {path: f"{at}\n"})
        history.tag(f"lantern-1.{release}")
    return history


def _thanks(seed: str, people: Sequence[Identity]) -> str:
    """Credit a reviewer in some commits and a reporter in others, the early members most often."""
    chance = random.Random(seed)
    reviewer, reporter = chance.choices(people[2:], [1 / n for n in range(2, len(people))], k=2)
    lines = [f"Reviewed-by: {reviewer}"] * (chance.random() < 0.25)
    lines += [f"Reported-by: {reporter.name}"] * (chance.random() < 0.08)
    return "".join(f"\n\n{line}" for line in lines)


def _superproject(libraries: dict[str, Git]) -> History:
    tags = {}
    for name, git in libraries.items():
        for line in (
            git.run("for-each-ref", "--format=%(refname:short) %(objectname)", "refs/tags")
            .decode()
            .splitlines()
        ):
            tag, sha = line.split()
            tags[name, tag] = sha
    history = History()
    for number, on in enumerate(RELEASES):
        tag = f"lantern-1.{number}"
        pins = {name: tags[name, tag] for name in libraries if (name, tag) in tags}
        modules = "".join(f'[submodule "{name}"]\n\tpath = {name}\n\turl = ../{name}.git\n' for name in pins)
        history.commit(PEOPLE[0], on, f"Release 1.{number}", {".gitmodules": modules}, pins)
        history.annotated_tag(tag, PEOPLE[0 if number < 17 else 5 + number % 2], on)
    return history


def _write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
