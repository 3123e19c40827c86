"""Runs programs in the checkout."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def cargo(*arguments: str) -> str:
    return output_of("cargo", *arguments)


def rustc_setting(name: str) -> str:
    return output_of("rustc", "--print", name).strip()
