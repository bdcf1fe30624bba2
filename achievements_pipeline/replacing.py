"""Replaces a user's file, whole or not at all."""

import shutil
from pathlib import Path


def replace_file(path: Path, content: bytes) -> None:
    """Follow a link, and keep the file's mode."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    try:
        draft.write_bytes(content)
        if path.exists():
            path.open("a").close()  # a file that may not be written may not be replaced either
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
