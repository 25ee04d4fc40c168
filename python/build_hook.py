"""Puts the nerprobe command into the wheel, for hatchling."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CommandHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # `make dist` hands over a program that it has built for some platform.
        if program := os.environ.get("NERPROBE_WHEEL_PROGRAM"):
            platform = os.environ["NERPROBE_WHEEL_PLATFORM"]
            notices = os.environ["NERPROBE_WHEEL_NOTICES"]
            build_data["extra_metadata"][notices] = "NOTICES.txt"
        else:
            program, platform = str(self._make()), _own_platform()
        if version != "editable":
            build_data["force_include"][program] = f"nerprobe/bin/{Path(program).name}"
            build_data.update(pure_python=False, tag=f"py3-none-{platform}")

    def _make(self) -> Path:
        if missing := [tool for tool in ("make", "go", "npm") if shutil.which(tool) is None]:
            raise SystemExit(
                f"Building nerprobe needs make, Go 1.26 and Node.js 20 with npm; not found: {', '.join(missing)}. "
                "Install them, or install a wheel from `make dist`, which needs none."
            )
        subprocess.run(["make", "build"], cwd=self.root, check=True)
        return Path(self.root, "bin", "nerprobe.exe" if os.name == "nt" else "nerprobe")


def _own_platform() -> str:
    from packaging.tags import platform_tags  # hatchling depends on it

    return next(iter(platform_tags()))
