"""Writes a tarball with names that tar itself would clean up. See words/packages.sh."""

import sys
import tarfile


def add(archive: tarfile.TarFile, member: str) -> None:
    for arrow, kind in (("->", tarfile.SYMTYPE), ("=>", tarfile.LNKTYPE)):
        if arrow in member:
            link = tarfile.TarInfo()
            link.name, link.linkname = member.split(arrow)
            link.type = kind
            archive.addfile(link)
            return
    name, path = member.split("=")
    with open(path, "rb") as content:
        entry = tarfile.TarInfo(name)
        entry.size = content.seek(0, 2)
        content.seek(0)
        archive.addfile(entry, content)


with tarfile.open(sys.argv[1], "w") as output:
    for argument in sys.argv[2:]:
        add(output, argument)
