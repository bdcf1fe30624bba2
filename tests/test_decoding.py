"""Unicode and Windows-1252 are read rightly from the shortest files, and a guess is never silent."""

from base64 import b64encode

import pytest

from achievements_pipeline.decoding import decode_file, decode_stored
from achievements_pipeline.readers.identity.parser import parse_identity, parse_people, tidy_identity
from achievements_pipeline.readers.lists.senders import parse_sender

NAMES = (
    *("René Roy", "Bø Lund", "Jürgen Müller", "Iñigo Peña", "Miloš Novak", "Pat O’Neil", "Zoë Weiß"),
    *("Óscar Núñez", "Niccolò Rossi", "Anaïs Nin", "Chloé Lœuf", "Seán Ó Sé", "Šimon Žák", "José"),
)
LAYOUTS = ("author,title,date\n{},Hello,2020-01-02\n", "{} <ada@x.test>\n", "date,author\n2020-01-02,{}")


def read(data, setting=""):
    warnings = []
    return decode_file(data, "posts.csv", setting, warnings.append), warnings


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", NAMES)
def test_one_western_name_is_enough_and_the_guess_is_told(name, layout):
    text, [warning] = read(layout.format(name).encode("cp1252"))
    assert text == layout.format(name) == decode_stored(text.encode("cp1252"))
    assert "posts.csv is not Unicode" in warning
    assert "guessed to be Windows-1252" in warning and "the setting encoding" in warning


@pytest.mark.parametrize("setting", ["", "cp1251"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_read_without_a_warning_whatever_the_setting(encoding, setting):
    for name in (*NAMES, "Ada Vale", "山田 太郎", "Иван Ким"):
        for text in (layout.format(name) for layout in LAYOUTS):
            assert read(text.encode(encoding), setting) == (text, [])


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_byte_order_mark(encoding):
    text = LAYOUTS[0].format("René Roy")
    assert read(text.encode(encoding)) == (text, [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_be_at_the_end_of_a_long_file(encoding):
    text = "Ada Vale,Hello,2020-01-02\n" * 20_000 + "René Roy,Hello,2020-01-02\n"
    assert read(text.encode(encoding))[0] == text


@pytest.mark.parametrize("text", ["", "a\0\x01b", 'Ada,<meta charset="windows-1252">', "C+AGE-,~{a~}"])
def test_ascii_is_read_as_it_is(text):
    assert read(text.encode()) == (text, [])


def test_a_file_that_is_not_western_is_warned_of():
    _, [warning] = read(LAYOUTS[0].format("Иван Ким").encode("cp1251"))
    assert "guessed to be Windows-1252" in warning


@pytest.mark.parametrize("misread_as", ["utf-8", "latin-1"])
@pytest.mark.parametrize("name", [*NAMES, "Ада Вейл", "Anna Łęcka", "佐々木", "JOÃO VÍŠEK", "Åsa Lund"])
def test_a_garbled_name_is_restored_and_a_sound_one_is_left(name, misread_as):
    written = name.encode().decode(misread_as)
    signed = f"{written} <a@x.test>"
    as_header = f"=?utf-8?b?{b64encode(written.encode()).decode()}?= <a@x.test>"

    read = [tidy_identity(written, "a@x.test"), parse_identity(signed), *parse_people(signed)]

    assert [*read, parse_sender(as_header)] == [(name, "a@x.test")] * 4
