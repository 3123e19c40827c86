#!/usr/bin/env python3
"""Stands in for `cc`, and links the Linux program with its most used functions side by side.

Mapping the program's pages is much of a short run, and those functions would be on most of them.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from checkout import ROOT

# Their functions are placed in this order. The first is what a build starts most often.
RUNS = [
    "compile fixtures/sources/forward.hlsl -o {folder}/forward.bin",
    "verify fixtures/shaders/libraries/hit-group.dxil fixtures/shaders/layouts/buffer-0.dxil",
    "check fixtures/sources fixtures/names fixtures/shaders/layouts docs/examples",
]


def functions_of(program: Path, run: str, folder: Path) -> list[str]:
    """The symbols of those that the run calls."""
    log = folder / "callgrind.out"
    options = ["--tool=callgrind", "--demangle=no", "--compress-strings=no", "--quiet"]
    arguments = [word.format(folder=folder) for word in run.split()]
    command = ["valgrind", *options, f"--callgrind-out-file={log}", str(program), *arguments]
    subprocess.run(command, cwd=ROOT, check=True)
    return sorted(set(re.findall(r"^fn=([^'\n]+)", log.read_text(), re.MULTILINE)))


def main() -> None:
    link = ["cc", *sys.argv[1:]]
    subprocess.run(link, check=True)
    program = Path(link[link.index("-o") + 1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        symbols = (name for run in RUNS for name in functions_of(program, run, Path(folder)))
        order = Path(folder) / "order.txt"
        order.write_text("\n".join(dict.fromkeys(symbols)))
        ordering = f"-Wl,--symbol-ordering-file={order},--no-warn-symbol-ordering"
        subprocess.run([*link, ordering], check=True)


if __name__ == "__main__":
    main()
