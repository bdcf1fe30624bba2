"""Where `init` finds translations."""

import pytest

from achievements_pipeline.rules.declared.patterns import Paths
from achievements_pipeline.starter.translations import translation_paths
from tests.support.repos import ADA, BO

OTHERS = [b"src/de.py", b"app/res/values-night/colors.xml", b"docs/api/index.md", b"tests/data/fr.json"]


@pytest.mark.parametrize(
    ("translated", "source"),
    [
        ("app/res/values-{}/strings.xml", "app/res/values/strings.xml"),
        ("po/{}.po", "po/lamp.pot"),
        ("locale/{}/LC_MESSAGES/lamp.po", "locale/en/LC_MESSAGES/lamp.po"),
        ("src/i18n/{}.json", "src/i18n/en.json"),
        ("public/locales/{}/common.json", "public/locales/en/common.json"),
        ("config/locales/lamp.{}.yml", "config/locales/lamp.en.yml"),
        ("l10n/{}/main.ftl", "l10n/en-US/main.ftl"),
        ("messages.{}.xlf", "messages.en.xlf"),
        ("translations/lamp_{}.ts", "translations/lamp_en.ts"),
        ("App/{}.lproj/Localizable.strings", "App/en.lproj/Localizable.strings"),
    ],
)
def test_translations_count_and_their_source_does_not(translated, source):
    languages = [translated.format(each).encode() for each in ("de", "fr", "pt_BR", "sv")]
    found = Paths(translation_paths([*languages, source.encode(), *OTHERS]))
    assert all(each in found for each in (*languages, translated.format("fi").encode()))
    assert not any(each in found for each in (source.encode(), *OTHERS))


def test_short_names_are_no_languages():
    assert (
        translation_paths([f"src/{each}.ts".encode() for each in ("io", "os", "is", "to", "id", "es")]) == []
    )


def test_a_change_to_many_languages_counts_only_where_it_has_as_many_authors(small):
    small.declare("translations", "commits", paths=["*.po"], most_languages=2)
    repo, everywhere = small.repo(), [f"lib/io/{each}/app.po" for each in ("de", "fr", "pt_BR")]
    repo.commit(ADA, "Import", dict.fromkeys(everywhere, "1"))
    repo.commit(BO, "Translate", {f"lib/io/de/{each}.po": "2" for each in ("app", "cli", "web", "docs")})
    repo.commit("Cy Moss <cy@x.test>", f"Squash\n\nCo-authored-by: {BO}", dict.fromkeys(everywhere, "3"))
    small.release(repo)
    assert small.counts("translations") == {"Bo Lund": 2, "Cy Moss": 1}


def test_a_language_with_an_unusual_code_is_no_exception():
    names = ("de", "fr", "es", "jp", "nan_Latn_pehoeji", "malayalam", "en", "schema")
    paths = [f"i18n/{each}.json".encode() for each in names]
    assert translation_paths(paths) == ["/i18n/*.json", "!/i18n/en.json", "!/i18n/schema.json"]


def test_screenshots_beside_translations_are_no_translations():
    files = ("title.txt", "short.txt", "full.txt", "images/1.png")
    paths = [f"listings/{each}/{file}".encode() for each in ("de", "fr", "es") for file in files]
    found = Paths(translation_paths(paths))
    assert [each for each in paths if each in found] == [each for each in paths if each.endswith(b".txt")]


@pytest.mark.parametrize(("commits_of_code", "has_the_badge"), [(1, True), (23, False)])
def test_only_someone_who_mostly_writes_code_is_taken_to_import_translations(
    new, commits_of_code, has_the_badge
):
    new.config.unlink()
    repo = new.repo()
    repo.commit(ADA)
    repo.commits(commits_of_code, BO)
    for n in range(22):
        repo.commit(BO, "Translate", {"po/sv.po": str(n)})
    new.run("init", repo)
    assert ("[achievements.translations]" in new.config.read_text()) == has_the_badge


def test_translated_manuals_are_found_among_the_source_languages_pages():
    pages = ("index.md", "start.md", "guides/oil.md")
    source = [*pages, "ci/jobs.md", *(f"part{n}.md" for n in range(9))]
    translated = [f"{language}/{page}" for language in ("de", "fr", "ja", "pt-br") for page in pages]
    found = Paths(translation_paths([f"docs/{each}".encode() for each in (*source, *translated)]))
    asked = (*source, *translated, "sv/index.md")
    assert [each for each in asked if f"docs/{each}".encode() in found] == [*translated, "sv/index.md"]
