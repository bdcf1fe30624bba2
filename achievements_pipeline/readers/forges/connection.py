"""Finds out which forge is behind an address, and which token is meant for it."""

from collections.abc import Callable, Collection
from http import HTTPStatus

from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.bookmarks import ReadError, UnreachableError
from achievements_pipeline.readers.forges.client import Client
from achievements_pipeline.readers.forges.gitea import Gitea
from achievements_pipeline.readers.forges.github import GitHub
from achievements_pipeline.readers.forges.gitlab import GitLab
from achievements_pipeline.readers.forges.graphql import GraphQL
from achievements_pipeline.readers.web import Web, origin_of, refusal
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.settings import ForgeVariables, Settings
from achievements_pipeline.weblinks import project_page

GITHUB, GITLAB = "https://github.com", "https://gitlab.com"


def _is_githubs_cloud(origin: str) -> bool:
    """These have their API on a host of its own."""
    return origin == GITHUB or origin.endswith(".ghe.com")


class Forges:
    """The forges of one run. Projects on one server share its session, and so its rate limit."""

    def __init__(
        self, settings: Settings, progress: Progress, warn: Callable[[str], None], defaults: Collection[str]
    ) -> None:
        self._settings, self._progress, self._warn = settings, progress, warn
        self._variables = ForgeVariables()
        self._webs: dict[str, Web] = {}
        self._endpoints: dict[str, GraphQL] = {}
        self._servers: dict[str, str] = {}
        self._gitlabs = {GITLAB: GITLAB}
        rules = programme_of(settings).rules.values()
        named = {
            *defaults,
            *map(project_page, settings.repositories),
            *(at for r in rules for at in r.forges),
        }
        self._others = {at for at in map(origin_of, filter(None, named)) if not _is_githubs_cloud(at)}

    def close(self) -> None:
        """End the connections."""
        for web in self._webs.values():
            web.close()

    def connect(self, location: str, kinds: Collection[str]) -> tuple[Client, str]:
        """Return the client for a location, and the path of its project or owner there."""
        origin = origin_of(location)
        web = self._webs.get(origin) or self._webs.setdefault(origin, Web(self._settings, self._progress))
        web.start_clock()
        # Gitea's Actions set GitHub's variables too, so the server is asked what it is.
        is_githubs = origin == origin_of(self._variables.github_server_url)
        is_cloud = _is_githubs_cloud(origin)
        gitlab = self._gitlabs.get(origin)
        server = "" if is_cloud or gitlab else self._gitea_behind(web, location, may_be_closed=not is_githubs)
        path = location[len(server or origin) + 1 :]
        if not (server or is_githubs or is_cloud):
            gitlab = self._gitlabs[origin] = gitlab or _gitlab_behind(web, location)
            cure = self._sign_in(web, origin, "GITLAB", "has the scope read_api")
            return GitLab(gitlab, web, cure), location[len(gitlab) + 1 :]
        if path.count("/") > 1:
            raise ReadError("it is the address of no project and no owner; check forges")
        if server:
            return Gitea(
                server, web, self._sign_in(web, origin, "GITEA", "may read repositories, issues and users")
            ), path
        if not (is_githubs and self._variables.github_token):
            setting = "unset" if origin == GITHUB else f"set to {origin}"
            whose = "" if is_githubs else f", with GITHUB_SERVER_URL {setting}"
            raise ReadError(f"GitHub answers no query without a token; put one in GITHUB_TOKEN{whose}")
        url = f"{origin.replace('://', '://api.')}/graphql" if is_cloud else f"{origin}/api/graphql"
        web.use_token(self._variables.github_token, url, "GITHUB_TOKEN")
        return GitHub(origin, self._endpoints.setdefault(origin, GraphQL(web, url, self._warn)), kinds), path

    def _gitea_behind(self, web: Web, location: str, *, may_be_closed: bool) -> str:
        """Return the server's address, which may end in a path of its own, or nothing if it is no Gitea."""
        origin = origin_of(location)
        if location.startswith(f"{self._servers.get(origin)}/"):
            return self._servers[origin]
        parts = location[len(origin) :].split("/")
        for server in dict.fromkeys(origin + "/".join(parts[:-cut]) for cut in (2, 1)):
            reply = web.ask(url := f"{server}/api/v1/version")
            told = reply.json if isinstance(reply.json, dict) else {}
            wants_sign_in = (
                reply.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN) and "message" in told
            )
            if "version" in told or (wants_sign_in and may_be_closed):
                self._servers[origin] = server
                return server
            if isinstance(error := refusal(reply, url), UnreachableError):
                raise error
        return ""

    def _sign_in(self, web: Web, origin: str, forge: str, rights: str) -> str:
        """Use the token if it is meant for this server. Return the cure for a refusal."""
        named, token = (
            getattr(self._variables, f"{forge.lower()}_{each}") for each in ("server_url", "token")
        )
        if ({origin_of(named)} if named else self._others) == {origin}:
            web.use_token(token, origin, f"{forge}_TOKEN")
        elif token:
            return f"if {forge}_TOKEN is meant for this server, set {forge}_SERVER_URL to {origin}"
        return f"put a valid token in {forge}_TOKEN, which {rights}"


def _gitlab_behind(web: Web, location: str) -> str:
    """Return the server's address, which may end in a path of its own. It is asked without a token."""
    origin = origin_of(location)
    for server in (origin, f"{origin}/{location[len(origin) :].split('/')[1]}"):
        told = web.ask(f"{server}/api/v4/version").json
        if isinstance(told, dict) and ("version" in told or told.get("message") == "401 Unauthorized"):
            return server
    raise ReadError(
        "it is neither GitLab, Gitea nor Forgejo; for a GitHub of your own, set GITHUB_SERVER_URL to it"
    )
