"""Asks web servers, within bounds: of time, of size, and of how long a rate limit is waited for."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
import urllib3
from urllib3.util import Retry

from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.bookmarks import CutShortError, ReadError, UnreachableError
from achievements_pipeline.settings import Settings
from achievements_pipeline.text import counted

MAX_REPLY_BYTES = 50_000_000
_SECONDS_TO_CONNECT, _SECONDS_OF_SILENCE = 15, 90
_FIRST_WAIT, _SECONDS_BETWEEN_NEWS = 60, 10
# A POST is a query, which changes nothing. Its caller answers a 502 by asking for less.
_RETRIES = Retry(
    total=3,
    backoff_factor=0.25,
    status_forcelist=(500, 503),
    allowed_methods=("GET", "POST"),
    raise_on_status=False,
    respect_retry_after_header=False,  # which would wait without a bound
)


def origin_of(url: str) -> str:
    """Return the scheme, the host and the port."""
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc}"


class Reply(NamedTuple):
    """A whole answer."""

    status: int
    headers: "requests.structures.CaseInsensitiveDict[str]"
    body: bytes

    @property
    def json(self) -> Any:
        """The body's value, or None if it is no JSON."""
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            return None


class Web:
    """A session with one server. Requests drops the token when a redirect leads to another."""

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self.progress, self._settings = progress, settings
        self._token = self._token_for = self._limited = ""
        self._may_wait, self._waits = settings.rate_limit_wait_seconds, 0
        self._session = requests.Session()
        self._session.headers["User-Agent"] = "achievements-pipeline"
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=_RETRIES))
        self.start_clock()

    def close(self) -> None:
        """End the connections."""
        self._session.close()

    def start_clock(self) -> None:
        """Give the next archive or forge its time."""
        self._deadline = time.monotonic() + self._settings.fetch_timeout_seconds

    def use_token(self, token: str, url: str, variable: str) -> None:
        """Send a token from now on, to this address's origin alone."""
        if not re.fullmatch(r"[!-~]*", token):
            raise ReadError(f"{variable} holds a space or another character that no token has; set it again")
        self._token, self._token_for = token, origin_of(url)

    def quoted(self, text: object) -> str:
        """Return a server's words, shortened, and without the token that they may repeat."""
        return (str(text).replace(self._token, "***") if self._token else str(text))[:200].rstrip(".")

    @contextmanager
    def stream(
        self, url: str, *, unpack: bool = True, **options: Any
    ) -> Iterator[tuple[Reply, Iterator[bytes]]]:
        """Give the status and headers, and the body in chunks. With `json`, it is a POST."""
        try:
            while (response := self._send(url, options)).status_code == HTTPStatus.TOO_MANY_REQUESTS:
                response.close()
                self.wait_out_limit(Reply(response.status_code, response.headers, b""))
            with closing(response):
                yield (
                    Reply(response.status_code, response.headers, b""),
                    self._chunks(response, unpack=unpack),
                )
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            raise UnreachableError(f"{urlsplit(url).netloc} {self._trouble(error)}") from None

    def ask(self, url: str, **options: Any) -> Reply:
        """Return a whole answer."""
        body = bytearray()
        with self.stream(url, **options) as (reply, chunks):
            for chunk in chunks:
                body += chunk
                if len(body) > MAX_REPLY_BYTES:
                    raise ReadError(f"the answer from {url} is over the limit of {MAX_REPLY_BYTES:,} bytes")
        return reply._replace(body=bytes(body))

    def wait_out_limit(self, reply: Reply) -> None:
        """Wait as long as the server says, or else longer each time. If that is too long, ask no more."""
        after, reset = (reply.headers.get(name, "") for name in ("retry-after", "x-ratelimit-reset"))
        if after.isdecimal():
            seconds = max(int(after), 1)
        elif reset.isdecimal() and reply.headers.get("x-ratelimit-remaining") == "0":
            seconds = max(int(reset) - int(time.time()), 0) + 1
        else:
            seconds, self._waits = _FIRST_WAIT * 2**self._waits, self._waits + 1
        if seconds > self._may_wait:
            self._limited = (
                f"its rate limit holds for {counted(seconds, 'more second')}, which is longer than "
                "rate_limit_wait_seconds allows"
            )
            raise CutShortError(self._limited)
        self._may_wait -= seconds
        self._deadline += seconds  # waiting is not reading
        for left in range(seconds, 0, -_SECONDS_BETWEEN_NEWS):
            self.progress(f"Waiting {counted(left, 'second')} for a rate limit to end")
            time.sleep(min(left, _SECONDS_BETWEEN_NEWS))

    def _send(self, url: str, options: dict[str, Any]) -> requests.Response:
        def sign(request: requests.PreparedRequest) -> requests.PreparedRequest:
            request.headers["Authorization"] = f"Bearer {self._token}"
            return request

        if self._limited:
            raise CutShortError(self._limited)
        left = self._seconds_left()
        return self._session.request(
            "POST" if "json" in options else "GET",
            url,
            auth=sign if self._token and origin_of(url) == self._token_for else None,
            timeout=(min(left, _SECONDS_TO_CONNECT), min(left, _SECONDS_OF_SILENCE)),
            stream=True,
            **options,
        )

    def _chunks(self, response: requests.Response, *, unpack: bool) -> Iterator[bytes]:
        # Unlike `iter_content`, this gives what has come, so that a trickle cannot outlast the deadline.
        while chunk := response.raw.read1(1 << 16, decode_content=unpack):
            self._seconds_left()
            yield chunk

    def _seconds_left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise CutShortError(
                f"it took the {self._settings.fetch_timeout_seconds:,} s of fetch_timeout_seconds"
            )
        return left

    def _trouble(self, error: Exception) -> str:
        if isinstance(error, requests.exceptions.SSLError):
            return "has a certificate that cannot be verified; if it is your own, set REQUESTS_CA_BUNDLE"
        cause: BaseException = error
        while cause.__context__:
            cause = cause.__context__
        return f"does not answer ({self.quoted(getattr(cause, 'strerror', None) or cause)})"


def refusal(reply: Reply, url: str) -> ReadError:
    """Build the error for a status that the caller did not expect."""
    kind = UnreachableError if reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR else ReadError
    return kind(f"{url} answers with HTTP {reply.status}")
