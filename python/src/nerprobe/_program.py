"""The nerprobe command that the package carries."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn


def program() -> Path:
    """A wheel has it inside the package. A clone, installed as editable, has it where make builds it."""
    package = Path(__file__).absolute().parent
    root = package.parents[2] if package.parts[-3:-1] == ("python", "src") else package
    path = root / "bin" / ("nerprobe.exe" if sys.platform == "win32" else "nerprobe")
    if not path.is_file():
        raise RuntimeError(f"{path} is missing: install nerprobe again, or run `make build` in its clone")
    return path


def main() -> NoReturn:
    """Hands the process over to the command, where the system can do that."""
    words = [str(program()), *sys.argv[1:]]
    if sys.platform == "win32":
        sys.exit(subprocess.call(words))
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and `| head` relies on it
    os.execv(words[0], words)
