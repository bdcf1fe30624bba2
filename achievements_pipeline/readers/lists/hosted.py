"""Reads archives on the web: Pipermail's, HyperKitty's, public-inbox's, and single mbox files."""

import base64
import hashlib
import re
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from http import HTTPStatus

from achievements_pipeline.readers.bookmarks import ReadError
from achievements_pipeline.readers.lists.archive import Archive
from achievements_pipeline.readers.lists.inbox import read_remote_epoch
from achievements_pipeline.readers.lists.mbox import MAX_FILE_BYTES
from achievements_pipeline.readers.lists.volumes import closed_volumes
from achievements_pipeline.readers.web import MAX_REPLY_BYTES, Reply, Web, refusal

_HYPERKITTY = re.compile(r"(.*/list/([^/]+(?:@|%40)[^/]+))(?:/(?:latest|\d{4}/\d+))?")
_A_FILE = re.compile(r"\.(?:mbox|txt|gz)(?:\?|$)")
_A_VOLUME = re.compile(r"""href=["']?(?:\./)?([\w-]+)(\.txt(?:\.gz)?)["'\s>]""", re.IGNORECASE)
_AN_EPOCH = re.compile(r"(.*?)(?:/git/(\d{1,4})\.git)?")
_CLOSED_TO_US = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
_FIRST_FULL_YEAR = 2000
_OVERLAP = timedelta(31)
"""An export goes by the sender's date, and moderation may hold a message for weeks."""


def read_hosted(archive: Archive, web: Web, url: str) -> None:
    """Tell the kind of archive by its address, and read what is new."""
    if _A_FILE.search(url):
        _download(archive, web, url, "file")
    elif found := _HYPERKITTY.fullmatch(url):
        archive.name = re.split("@|%40", found[2].lower())[0]
        _read_hyperkitty(archive, web, found[1], found[2])
    else:
        base = url.removesuffix("/index.html")
        archive.name = base.rpartition("/")[2].lower()
        index = web.ask(f"{base}/")
        if volumes := dict(_A_VOLUME.findall(index.body.decode(errors="replace"))):
            _read_pipermail(archive, web, base, volumes)
        elif epochs := _epochs_at(web, base):  # its pages may be closed to programs, while git is not
            for epoch in epochs:
                web.progress(f"Fetching {base}{epoch}")
                read_remote_epoch(archive, base + epoch, f"the inbox{epoch}")
                archive.write()
        elif index.status != HTTPStatus.OK:
            raise _refusal(index, f"{base}/")
        else:
            raise ReadError(
                "its page links to no volume such as 2024-May.txt.gz; give the address of one public list "
                "on Pipermail, HyperKitty or public-inbox, or download a private one and name the file"
            )


def _epochs_at(web: Web, base: str) -> list[str]:
    """List what follows a public-inbox's address to clone each of its repositories, the oldest first."""
    reply = web.ask(f"{base}/manifest.js.gz")
    with suppress(zlib.error):  # it may have been unpacked on its way
        reply = reply._replace(body=zlib.decompressobj(wbits=31).decompress(reply.body, MAX_REPLY_BYTES))
    if reply.status != HTTPStatus.OK or not isinstance(manifest := reply.json, dict):
        return []
    found = list(filter(None, map(_AN_EPOCH.fullmatch, manifest)))
    if len({each[1] for each in found}) > 1:
        raise ReadError(f"it holds several lists; give the address of one, as in {base}/LIST/")
    return [f"/{n}" for n in sorted(int(each[2]) for each in found if each[2])] or [""] * len(found)


def _read_pipermail(archive: Archive, web: Web, base: str, volumes: dict[str, str]) -> None:
    """The index lists the newest volume first, each with the ending of its file."""
    closed = closed_volumes(list(volumes), datetime.now(UTC).date())
    for volume, ending in reversed(volumes.items()):
        if not archive.bookmarks.get(volume, {}).get("is_final"):
            _download(
                archive, web, f"{base}/{volume}{ending}", volume, _always(f"{base}/{volume}/thread.html")
            )
            archive.bookmarks[volume] = {"is_final": True} if volume in closed else archive.bookmarks[volume]
            archive.write()


def _always(page: str) -> Callable[[str], str]:
    return lambda _: page


def _read_hyperkitty(archive: Archive, web: Web, base: str, name: str) -> None:
    """Export a year at a time, so that no request is long and a reading can go on where it stopped."""

    def link(key: str) -> str:
        digest = hashlib.sha1(key.strip("<>").encode(), usedforsecurity=False).digest()
        return f"{base}/message/{base64.b32encode(digest).decode()}/"

    today = datetime.now(UTC).date()
    start = date.fromisoformat(archive.bookmarks.get("start", "1900-01-01"))
    while True:
        end = date(max(start.year + 1, _FIRST_FULL_YEAR), 1, 1)
        is_last = end > today - _OVERLAP
        url = f"{base}/export/{name}.mbox.gz?start={start}&end={date(9000, 1, 1) if is_last else end}"
        archive.bookmarks.pop("export", None)
        _download(archive, web, url, "export", link)
        start = today - _OVERLAP if is_last else end
        archive.bookmarks["start"] = start.isoformat()
        archive.write()
        if is_last:
            return


def _download(
    archive: Archive, web: Web, url: str, part: str, link: Callable[[str], str] | None = None
) -> None:
    web.progress(f"Downloading {url}")
    known = {"If-None-Match": tag} if (tag := archive.bookmarks.get(part, {}).get("tag")) else {}
    too_large = ReadError(f"{url} is over the limit of {MAX_FILE_BYTES:,} bytes")
    with tempfile.TemporaryFile() as file:
        # What comes packed is stored so, and `Mbox` holds its unpacked size against the limits.
        with web.stream(url, unpack=False, headers=known | {"Accept-Encoding": "identity"}) as (
            reply,
            chunks,
        ):
            if reply.status == HTTPStatus.NOT_MODIFIED and known:
                return
            if reply.status == HTTPStatus.BAD_REQUEST and part == "export":
                raise ReadError("its export of mbox files is turned off; ask its admin, or name a download")
            is_a_page = part == "export" and reply.headers.get("content-type", "").startswith("text/html")
            if reply.status != HTTPStatus.OK or is_a_page:
                raise _refusal(reply, url)
            if (length := reply.headers.get("content-length", "")).isdecimal() and int(
                length
            ) > MAX_FILE_BYTES:
                raise too_large
            for chunk in chunks:
                if file.tell() + file.write(chunk) > MAX_FILE_BYTES:
                    raise too_large
        archive.take_mbox(file, part, url, link)
    archive.bookmarks[part]["tag"] = reply.headers.get("etag")


def _refusal(reply: Reply, url: str) -> ReadError:
    if reply.status not in (HTTPStatus.OK, *_CLOSED_TO_US):
        return refusal(reply, url)
    if reply.headers.get("www-authenticate", "").lower().startswith("basic"):
        return ReadError("its server asks for a password; put a valid one in ~/.netrc")
    answer = "a web page" if reply.status == HTTPStatus.OK else f"HTTP {reply.status}"
    return ReadError(
        f"the list is private, or its server lets in only browsers (it answers with {answer}); "
        "sign in, download its mbox, and name that file in archives"
    )
