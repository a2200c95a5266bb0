"""The files in a platform's export. They are read into memory, and never extracted."""

import io
import re
import time
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import IO, Any

import chardet

from prlab_teach.records import Problem

MAX_FILE_BYTES = 50 * 10**6
MAX_EXPORT_BYTES = 2 * 10**9
MAX_FILES = 20_000
MAX_FILES_IN_UPLOAD = 200
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\.git/|\.DS_Store$|Thumbs\.db$|\._)")
_FOREIGN = re.compile(rb"[^/_]*[\x80-\xff][^/_]*")


@dataclass(frozen=True)
class Upload:
    """One file, with its content or the reason why it was not read."""

    path: str
    saved: float = 0
    content: bytes = b""
    problem: Problem | None = None
    encoding: str = ""  # a guess, if a zip's names are not in UTF-8


def read_export(export: Path) -> list[Upload]:
    """Every file in a folder or zip, those in the students' own zips included."""
    uploads, size = [], 0
    for upload in _files(export):
        for inner in _unpacked(upload):
            uploads.append(inner)
            size += len(inner.content)
        if size > MAX_EXPORT_BYTES or len(uploads) > MAX_FILES:
            raise ValueError(
                f"{export.name} is over the limit of {MAX_FILES:,} files or "
                f"{MAX_EXPORT_BYTES / 1e9:g} GB. Grade it in parts."
            )
    if not uploads:
        raise ValueError(f"{export} holds no files.")
    return uploads


def _files(export: Path) -> Iterator[Upload]:
    if export.is_dir():
        for file in sorted(export.rglob("*")):
            path = file.relative_to(export).as_posix()
            if file.is_symlink():
                yield Upload(path, problem=("unsafe path", f"{path} is a link, and was not read."))
            elif file.is_file() and not _CLUTTER.search(path):
                yield _read(path, file.stat().st_mtime, partial(file.open, "rb"))
    elif not export.exists():
        raise ValueError(f"there is no file or folder {export}.")
    elif export.suffix.lower() == ".ipynb":
        yield _read(export.name, export.stat().st_mtime, partial(export.open, "rb"))
    else:
        try:
            yield from _entries(export)
        except zipfile.BadZipFile as error:
            raise ValueError(f"{export.name} is no folder, notebook or zip: {error}.") from None


def _entries(source: Path | IO[bytes], prefix: str = "") -> Iterator[Upload]:
    with zipfile.ZipFile(source) as archive:
        # macOS writes UTF-8 and Windows its code page, and neither says so.
        entries = archive.infolist()
        unflagged = {e: e.orig_filename.encode("cp437") for e in entries if not e.flag_bits & 0x800}
        foreign = b" ".join(b" ".join(_FOREIGN.findall(name)) for name in unflagged.values())
        encoding = chardet.detect(foreign)["encoding"] or "cp437" if foreign else "utf-8"
        for entry in entries:
            name = unflagged[entry].decode(encoding, "replace") if entry in unflagged else None
            name = (name or entry.filename).replace("\\", "/")
            path = prefix + name
            if PureWindowsPath(name).anchor or ".." in name.split("/"):
                reason = f"{path} points outside the folder, and was not read."
                yield Upload(path, problem=("unsafe path", reason))
            elif prefix and not name.lower().endswith(".ipynb"):
                continue  # a student's zip may hold a whole project
            elif not name.endswith("/") and not _CLUTTER.search(name):
                saved = time.mktime((*entry.date_time, 0, 0, -1))
                is_guessed = not encoding.startswith("utf") and not name.isascii()
                upload = _read(path, saved, partial(archive.open, entry))
                yield replace(upload, encoding=encoding if is_guessed else "")


def _unpacked(upload: Upload) -> list[Upload]:
    """The notebooks in a student's own zip, or else the file itself."""
    if not upload.path.lower().endswith(".zip") or upload.problem:
        return [upload]
    kept, size = [], 0
    try:
        entries = _entries(io.BytesIO(upload.content), f"{upload.path}/")
        for inner in islice(entries, MAX_FILES_IN_UPLOAD):
            size += len(inner.content)
            if size > MAX_FILE_BYTES:
                return [_too_large(upload.path)]
            kept.append(inner)
    except Exception:  # a damaged zip raises many things; it will be reported as no notebook
        return [upload]
    return kept or [upload]


def _read(path: str, saved: float, open_file: Callable[[], IO[Any]]) -> Upload:
    try:
        with open_file() as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except Exception as error:  # damaged, encrypted, or compressed in an unknown way
        return Upload(path, problem=("unreadable", f"{path} cannot be read: {error}"))
    return _too_large(path) if len(content) > MAX_FILE_BYTES else Upload(path, saved, content)


def _too_large(path: str) -> Upload:
    reason = f"{path} is over the limit of {MAX_FILE_BYTES / 1e6:g} MB."
    return Upload(path, problem=("too large", reason))
