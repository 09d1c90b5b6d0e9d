"""Writing a single file safely."""

import os
from pathlib import Path

from armsbook.disk import patiently
from armsbook.problems import Place, Refusal, refusal


def cannot_write(path: Path, error: OSError) -> Refusal:
    folders = [path, *path.parents] if isinstance(error, FileExistsError) else path.parents
    if blocking := next(filter(os.path.isfile, folders), None):
        message = "This is a file, and a folder is needed."
        return refusal("cannot-write", message, "Choose another name.", Place(str(blocking)))
    fix = "If it is open in another program, close it and try again. Or choose another place."
    return refusal("cannot-write", f"It cannot be written: {error.strerror}.", fix, Place(str(path)))


def write_file(path: Path, data: bytes | str | None, draft: Path | None = None) -> None:
    """All of it or none of it, by way of a `draft`. With no data, there is to be no file."""
    draft = draft or path.parent / f".{path.name}.{os.getpid()}"
    try:
        if data is None:
            return patiently(lambda: path.unlink(missing_ok=True))
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data.encode() if isinstance(data, str) else data)
            patiently(lambda: draft.replace(path))
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from None
