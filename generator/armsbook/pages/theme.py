"""MkDocs' theme, without the work that is the same in every run."""

from pathlib import Path

import jinja2
from jinja2.bccache import Bucket
from mkdocs.theme import Theme

# By the template's name. Jinja compiles one again if its text has changed.
_COMPILED: dict[str, bytes] = {}


class QuickTheme(Theme):
    @classmethod
    def like(cls, theme: Theme) -> "QuickTheme":
        return cls(custom_dir=theme.custom_dir, static_templates=theme.static_templates, **theme)

    def get_env(self) -> jinja2.Environment:
        environment = super().get_env()
        environment.loader, environment.bytecode_cache = _AssetsLoader(self.dirs), _Compiled()
        return environment


class _AssetsLoader(jinja2.FileSystemLoader):
    def list_templates(self) -> list[str]:
        """MkDocs asks so as to copy the theme's assets, and would sift Material's 14,000 icons for them."""
        found = ((it, path) for it in self.searchpath for path in Path(it).glob("assets/**/*.*"))
        return sorted(path.relative_to(folder).as_posix() for folder, path in found)


class _Compiled(jinja2.BytecodeCache):
    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return name

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(_COMPILED.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        _COMPILED[bucket.key] = bucket.bytecode_to_string()
