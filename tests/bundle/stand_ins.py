"""Small wheels, in place of the game and its libraries."""

from zipfile import ZipFile


def wheel(folder, name, version="1", tag="py3-none-any", *, needs=(), files=None, python=""):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}-{version}-{tag}.whl"
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    metadata += [f"Requires-Dist: {need}" for need in needs]
    metadata += [f"Requires-Python: {python}"] if python else []
    with ZipFile(path, "w") as archive:
        archive.writestr(f"{name}-{version}.dist-info/METADATA", "\n".join(metadata) + "\n")
        archive.writestr(f"{name}-{version}.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")
        for member, data in (files or {}).items():
            archive.writestr(member, data)
    return path
