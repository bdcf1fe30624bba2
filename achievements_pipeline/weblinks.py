"""Web addresses for the pages. Each is http or https, and holds no name or password."""

import re
from urllib.parse import quote, unquote, urlsplit, urlunsplit

from achievements_pipeline.errors import UsageError
from achievements_pipeline.text import printable, without_secrets
from achievements_pipeline.titles import holds_address

_KEPT = "%/:@!$&*+,;=?~"  # no bracket and no quotation mark, which would end a link in Markdown or HTML
_HOST = re.compile(r"(?:[\w-]+\.)*[\w-]+\.?(?::\d{1,5})?|\[[0-9a-f:]+\](?::\d{1,5})?", re.IGNORECASE)
_CLONED = re.compile(
    r"(?:(?P<scheme>[a-z+]+)://(?P<host>[^/]+)/|(?P<short>[^/:]+):/?)(?P<path>[^?#]+?)(?:\.git)?/*(?:[?#].*)?",
    re.IGNORECASE,
)
_FORGES = (
    (
        r"github\..+|.+\.ghe\.com|gitee\.com|codeberg\.org|(.*\.)?(gitea|forgejo)\..+",
        "/commit/",
        "/releases/tag/",
    ),
    (r"(.*\.)?gitlab\..+|salsa\.debian\.org|invent\.kde\.org|framagit\.org", "/-/commit/", "/-/tags/"),
    (r"bitbucket\.org", "/commits/", "/src/"),
    (r"git\.sr\.ht", "/commit/", "/refs/"),
    (r".+\.googlesource\.com", "/+/", "/+/refs/tags/"),
    (r"git\.kernel\.org", ".git/commit/?id=", ".git/tag/?h="),
)
"""A host, and what follows a repository's address to lead to a commit and to a tag."""
# HyperKitty has a list's own address in each link, and Mastodon writes an account like an address.
_NO_PERSONS_ADDRESS = re.compile(r"/list/[^/]+/|/@[^/]+")
_SHA, _REPOSITORY = re.compile(r"\{(?:sha|commit|hash)\}"), re.compile(r"\{(?:repository|repo|name)\}")


def web_link(text: str) -> str:
    """Return the text as a safe link, or nothing if it is no web address."""
    try:
        scheme, host, path, query, fragment = urlsplit(printable(without_secrets(text)))
    except ValueError:
        return ""
    host = host.rpartition("@")[2]
    if scheme not in ("http", "https") or not _HOST.fullmatch(host):
        return ""
    return urlunsplit((scheme, host, *(quote(part, safe=_KEPT) for part in (path, query, fragment))))


def work_link(text: str) -> str:
    """Return the link to a piece of work with no email address in it, or nothing if it needs one."""
    link = web_link(text)
    if not holds_address(unquote(link)):
        return link
    scheme, host, path, query, fragment = urlsplit(link)
    if holds_address(unquote(_NO_PERSONS_ADDRESS.sub("/", path))):
        return ""
    query = "&".join(each for each in query.split("&") if not holds_address(unquote(each)))
    return urlunsplit((scheme, host, path, query, "" if holds_address(unquote(fragment)) else fragment))


def typed_link(text: str, setting: str) -> str:
    """Return a setting's address, which may lack its scheme. Refuse what is no web address."""
    text = printable(text)
    if re.match(r"(?://)?(?:localhost|127\.0\.0\.1)(?:[:/]|$)", text):
        text = f"http://{text.lstrip('/')}"
    elif re.match(r"(?://)?[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:/|$)", text):
        text = f"https://{text.lstrip('/')}"
    if not (link := web_link(text)):
        raise UsageError(
            f'The setting {setting} is "{without_secrets(text)[:80]}", which is no web address; give one '
            "that starts with https:// and a host's name."
        )
    return link


def folder_link(report_url: str) -> str:
    """Return the address of the site's folder, which ends in a slash, or nothing if none is set."""
    if not report_url.strip():
        return ""
    address = re.split("[?#]", typed_link(report_url, "report_url"))[0]
    return re.sub(r"(?i)/index\.html?$", "", address.rstrip("/")) + "/"


def _web_parts(address: str) -> tuple[str, str, str] | None:
    """Return the scheme, the host and the path of the web page that goes with an address to clone."""
    if not (found := _CLONED.fullmatch(without_secrets(address))):
        return None
    host = (found["host"] or found["short"]).rpartition("@")[2].lower()
    scheme = (found["scheme"] or "").lower()
    if scheme not in ("http", "https"):  # such a port is not the web server's
        scheme, host = "https", host.partition(":")[0].removeprefix("ssh.")
    return scheme, host, found["path"]


def project_page(address: str) -> str:
    """Return the web address of a project or its owner, given that or an address to clone. Else nothing."""
    address = without_secrets(printable(address))
    if re.match(r"[\w-]+(?:\.[\w-]+)+(?::\d+)?/", address):
        address = f"https://{address}"
    scheme, host, path = _web_parts(address) or ("", "", "")
    # An address that is copied from a browser may lead to a tab of the project's.
    path = re.sub(r"^([^/]+/[^/]+)/(?:issues|pulls|tree/.*|src/branch/.*)$", r"\1", path.partition("/-/")[0])
    if host in ("github.com", "www.github.com"):
        scheme, host, path = "https", "github.com", path.removeprefix("orgs/").lower()
    return web_link(f"{scheme}://{host}/{path}") if path else ""


class Forge:
    """A repository's pages on the web, as far as its address or the setting `commit_url` tells of them."""

    def __init__(self, name: str, address: str, commit_url: str = "") -> None:
        self.home = self._to_tag = ""
        self._around_sha: list[str] = []
        if parts := _web_parts(address):
            scheme, host, path = parts
            home = web_link(f"{scheme}://{host}/{path}")
            self.home = web_link(address)
            for hosts, to_commit, to_tag in _FORGES:
                if home and re.fullmatch(hosts, host.removeprefix("www.")):
                    self.home = home + ".git" * to_commit.startswith(".git")
                    self._around_sha, self._to_tag = [home + to_commit, ""], home + to_tag
        if commit_url:
            self._around_sha = _around_sha(commit_url, name)

    @property
    def issues(self) -> str:
        """The page of its issues where we know the forge's way, or else its own."""
        before_sha = "".join(self._around_sha)
        endings = {f"{self.home}/-/commit/": "/-/issues", f"{self.home}/commit/": "/issues"}
        return self.home + ("" if ".sr.ht" in self.home else endings.get(before_sha, ""))

    def commit(self, sha: str) -> str:
        """Return the link to a commit, if there is one."""
        return (sha if sha.isalnum() else quote(sha)).join(self._around_sha)

    def tag(self, name: str) -> str:
        """Return the link to a tag, if there is one."""
        return self._to_tag and self._to_tag + quote(name)


def _around_sha(commit_url: str, name: str) -> list[str]:
    mark = "0-the-sha-0"
    filled = _SHA.sub(mark, _REPOSITORY.sub(lambda _: quote(name, safe=""), commit_url.strip()))
    filled += mark if filled.endswith(("/", "=")) and mark not in filled else ""
    if mark not in filled or "{" in filled:
        raise UsageError(
            "The setting commit_url needs {sha}, and may have {repository}, but nothing else in braces; "
            'write it like "https://git.example/{repository}/commit/{sha}".'
        )
    return typed_link(filled, "commit_url").split(mark)
