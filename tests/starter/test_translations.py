"""Where `init` finds translations."""

import re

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


def test_a_maintainer_earns_only_by_her_own_languages(small):
    repo = small.repo()
    for language in ("sv", "pt_BR", "de"):
        repo.commit(ADA, "Update", {f"po/{language}.po": "1"})
    repo.commit(BO, f"Translate\n\nCo-authored-by: {ADA}", {"po/de.po": "2"})
    for own, count in (([], None), (["SV", "pt-br"], 2), (["de"], 2), (["de", "sv"], 3)):
        small.declare("translations", "commits", paths=["*.po"], own_languages={"ada vale": own})
        small.release(repo)
        assert small.counts("translations") == {"Bo Lund": 1} | ({"Ada Vale": count} if count else {})


def test_mistakes_in_own_languages_are_named(small):
    repo = small.repo()
    repo.commit(ADA, "Update", {"po/sv.po": "1"})
    small.configure(repositories=[str(repo.path)])
    small.declare("translations", "commits", own_languages={"Ada Vale": ["sv"], "Ada Vail": []})
    assert "no commit has name 2 of own_languages" in small.run("release").output
    for wrong, cause in (({"Ada Vale": ["Swedish"]}, "no code of a language"), (["sv"], "must give names")):
        small.declare("translations", "commits", own_languages=wrong)
        assert cause in small.run("release", status=2).output


def test_init_tells_a_maintainers_own_language_from_those_that_she_tidies(new):
    new.config.unlink()
    repo = new.repo()
    repo.commits(12, ADA)
    for month in range(1, 4):
        repo.commit(ADA, "Translate", {"io/sv.po": str(month)}, on=f"2024-0{month}-01")
    for who in (ADA, BO):
        for language in ("de", "fr", "es", "it", "pl"):
            repo.commit(who, "Update", {f"io/{language}.po": who})
    new.run("init", repo)
    assert re.findall("own_languages.*", new.config.read_text()) == ['own_languages."Ada Vale" = ["sv"]']
    new.run("release")
    [leaders] = (each["leaders"] for each in new.json("leaderboard") if each["achievement"] == "translations")
    assert [(each["name"], each["count"]) for each in leaders] == [("Bo Lund", 5), ("Ada Vale", 3)]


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
