"""Reads archives on the web: Pipermail's, HyperKitty's, and single mbox files."""

import base64
import hashlib
import re
import tempfile
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from http import HTTPStatus

from achievements_pipeline.upstream.lists.archive import Archive
from achievements_pipeline.upstream.lists.mbox import MAX_FILE_BYTES
from achievements_pipeline.upstream.places import ReadError
from achievements_pipeline.upstream.web import Web, refusal

_HYPERKITTY = re.compile(r"(.*/list/([^/]+(?:@|%40)[^/]+))(?:/(?:latest|\d{4}/\d+))?")
_A_FILE = re.compile(r"\.(?:mbox|txt|gz)(?:\?|$)")
_A_VOLUME = re.compile(r"""href=["']?(?:\./)?([\w-]+)(\.txt(?:\.gz)?)["'\s>]""", re.IGNORECASE)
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
        _read_pipermail(archive, web, base)


def _read_pipermail(archive: Archive, web: Web, base: str) -> None:
    """The index lists the newest volume first. One is closed once two newer ones exist."""
    if (index := web.ask(f"{base}/")).status != HTTPStatus.OK:
        raise refusal(index, f"{base}/")
    volumes = dict(_A_VOLUME.findall(index.body.decode(errors="replace")))
    if not volumes:
        raise ReadError(
            "its page links to no volume such as 2024-May.txt.gz; give the address of a public Pipermail "
            "or HyperKitty archive, or download a private one"
        )
    for place, (volume, ending) in reversed(list(enumerate(volumes.items()))):
        if not archive.bookmarks.get(volume, {}).get("is_closed"):
            _download(
                archive, web, f"{base}/{volume}{ending}", volume, _always(f"{base}/{volume}/thread.html")
            )
            archive.bookmarks[volume] = {"is_closed": True} if place >= 2 else archive.bookmarks[volume]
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
            if reply.status != HTTPStatus.OK:
                raise refusal(reply, url)
            if (length := reply.headers.get("content-length", "")).isdecimal() and int(
                length
            ) > MAX_FILE_BYTES:
                raise too_large
            for chunk in chunks:
                if file.tell() + file.write(chunk) > MAX_FILE_BYTES:
                    raise too_large
        archive.take_mbox(file, part, url, link)
    archive.bookmarks[part]["tag"] = reply.headers.get("etag")
