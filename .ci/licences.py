"""Prints the licences of the crates and fonts that go into a build.

The arguments are Cargo's, and choose the build: `--no-default-features`, `--target`, `--package`.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

LICENCE_NAMES = ("licen", "copying", "copyright", "notice", "unlicense", "ofl", "ufl")


def cargo(*arguments: str) -> str:
    return subprocess.run(
        ["cargo", *arguments, "--locked"], check=True, stdout=subprocess.PIPE, encoding="utf-8"
    ).stdout


def linked_packages(arguments: list[str]) -> list[dict[str, Any]]:
    """Other people's crates in the build, without those that only build or test it."""
    tree = cargo("tree", "--edges", "normal,no-proc-macro", "--prefix", "none", *arguments)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version", "1", "--all-features"))["packages"]
    return [
        package for package in packages if package["source"] and (package["name"], "v" + package["version"]) in linked
    ]


def licence_files(folder: Path) -> list[Path]:
    """A crate's own licences, and those of any fonts or C code that it carries."""
    files = [path for path in sorted(folder.rglob("*")) if path.is_file()]
    return [
        path
        for path in files
        if (path.name.lower().startswith(LICENCE_NAMES) and path.suffix not in (".rs", ".toml"))
        or (path.parent.name == "fonts" and path.suffix == ".txt")
    ]


def main() -> None:
    lines = ["Mazemind is built with these works of other people.", ""]
    # Many crates have the very same text, which is printed once.
    users: dict[str, list[str]] = {}
    for package in linked_packages(sys.argv[1:]):
        name = f"{package['name']} {package['version']}"
        authors = ", ".join(package["authors"]) or "its contributors"
        lines.append(f"{name}, by {authors}: {package['license']} {package['repository'] or ''}")
        for path in licence_files(Path(package["manifest_path"]).parent):
            text = path.read_text(encoding="utf-8", errors="replace").strip()
            users.setdefault(text, []).append(f"{name} ({path.name})")
    for text, names in users.items():
        lines += ["", "=" * 80, *names, "", text]
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main()
