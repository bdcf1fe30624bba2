import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from achievements_pipeline.boost.metadata import Library, parse_metadata
from tests.readers.properties.strategies import examples, is_safe, people, soup

groups = st.lists(people, max_size=3, unique=True).map(tuple)
libraries = st.builds(
    Library, st.sampled_from(["any", "numeric/odeint"]), st.sampled_from(["Any", "Über"]), groups, groups
)
scalars = st.none() | st.booleans() | st.floats() | soup("Ada", ",", "<", "\ud800")
values = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(st.just("key"), inner), max_leaves=3
)
entries = st.fixed_dictionaries(
    {"key": st.just("any") | values}, optional=dict.fromkeys(("name", "authors", "maintainers"), values)
)


@examples(60)
@given(
    st.lists(libraries, min_size=1, max_size=3),
    st.sampled_from([list, ", ".join]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.booleans(),
)
def test_every_shape_of_the_file_gives_the_same_libraries(written, listed, encoding, bare):
    document = [
        {
            "key": key,
            "name": name,
            "authors": listed(map(str, authors)),
            "maintainers": listed(map(str, keepers)),
        }
        for key, name, authors, keepers in written
    ]
    text = json.dumps(document[0] if bare and len(document) == 1 else document, ensure_ascii=False)
    assert parse_metadata(text.encode(encoding)) == written
    assert parse_metadata(text[:-1].encode(encoding)) is None


@examples(100)
@given(entries | st.lists(entries | values, max_size=2))
def test_any_json_is_broken_or_gives_safe_libraries(document):
    found = parse_metadata(json.dumps(document).encode())
    assert found != []
    for key, name, authors, maintainers in found or ():
        assert key and name
        assert all(map(is_safe, (key, name, *(part for person in authors + maintainers for part in person))))


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\xfe\xff", b"[" * 1_000_000, b"9" * 1_000_000],
    ids=["empty", "binary", "deep", "number"],
)
def test_what_json_cannot_hold_is_broken(content):
    assert parse_metadata(content) is None
