"""This installation of Armsbook as a wheel, so that a folder can set itself up on any computer."""

import csv
import hashlib
import io
import re
import tomllib
from base64 import urlsafe_b64encode
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from armsbook import bundled

_DESCRIPTION = ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE")


def own_wheel() -> tuple[str, bytes]:
    """Its file name and its bytes."""
    installed = distribution("armsbook")
    stem = f"armsbook-{installed.version}"
    files = _files(bundled.PACKAGE, "armsbook")
    # In a checkout these lie outside the package.
    for folder in (bundled.TABLES, bundled.TEMPLATES, bundled.SITE):
        files |= _files(folder, f"armsbook/{folder.name}")
    for name in _DESCRIPTION:
        if text := installed.read_text(name):
            files[f"{stem}.dist-info/{name}"] = (_current(text) if name == "METADATA" else text).encode()
    record = f"{stem}.dist-info/RECORD"
    files[record] = _record(files, record)
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", data.getvalue()


def _current(metadata: str) -> str:
    """A checkout may need libraries that it did not when it was installed."""
    project = bundled.TABLES.with_name("pyproject.toml")
    if not project.is_file():
        return metadata
    needs = tomllib.loads(project.read_text(encoding="utf-8"))["project"]["dependencies"]
    headers, _, body = re.sub(r"(?m)^Requires-Dist: .*\n", "", metadata).partition("\n\n")
    return "\n".join([headers.rstrip(), *(f"Requires-Dist: {need}" for need in needs), "", body])


def _files(folder: Path, prefix: str) -> dict[str, bytes]:
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    kept = (name for name in names if not any(p.startswith((".", "~$", "__pycache__")) for p in name.parts))
    return {f"{prefix}/{name.as_posix()}": (folder / name).read_bytes() for name in kept}


def _record(files: dict[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for name, content in files.items():
        digest = urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        writer.writerow((name, f"sha256={digest}", len(content)))
    writer.writerow((own_name, "", ""))
    return text.getvalue().encode()
