"""A build backend (PEP 517) that builds nothing: it hands pip the wheel for this machine."""

import platform
import shutil
from pathlib import Path

PLATFORM_TAGS = {("Linux", "x86_64"): "manylinux1_x86_64", ("Windows", "AMD64"): "win_amd64"}


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    machine = (platform.system(), platform.machine())
    for wheel in Path("wheels").glob("*.whl"):
        if machine in PLATFORM_TAGS and PLATFORM_TAGS[machine] in wheel.name:
            shutil.copy(wheel, wheel_directory)
            return wheel.name
    raise SystemExit(
        f"This repository has no abicheck for {' on '.join(machine)}. Build abicheck, put it on "
        "PATH, and give the hook `language: system` in .pre-commit-config.yaml."
    )
