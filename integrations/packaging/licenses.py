"""Gathers the licences of the code that is linked into the program and the libraries."""

import json
import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from checkout import ROOT, cargo, rustc_setting

LICENSE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 80

# A package, as `cargo metadata` describes it.
Crate = dict[str, Any]


def linked_crates(triple: str) -> list[Crate]:
    """Leaves out our own, and those that only tests, macros and build scripts use."""
    tree = cargo(
        *("tree", "--locked", "--target", triple, "--edges", "normal,no-proc-macro"),
        *("--package", "rootsig-cli", "--package", "rootsig-capi", "--prefix", "none"),
    )
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    metadata = cargo("metadata", "--locked", "--format-version", "1", "--filter-platform", triple)
    crates = json.loads(metadata)["packages"]
    return [it for it in crates if it["source"] and (it["name"], it["version"]) in linked]


def license_texts(crate: Crate) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    files = sorted(it for it in folder.iterdir() if it.is_file() and LICENSE_FILE.match(it.name))
    if files:
        return [it.read_text("utf-8").strip("\n") for it in files]
    if crate["license"] != "MIT":
        sys.exit(f"error: the crate {crate['name']} comes without the text of its licence")
    # It names the MIT licence without a copy, so the terms go under the holders that it names.
    source = (folder / "src/lib.rs").read_text("utf-8")
    holders = [f"Copyright (c) {it}" for it in crate["authors"]] + re.findall("Copyright .*", source)
    terms = (ROOT / "LICENSE-MIT").read_text("utf-8")
    return ["\n".join([*holders, "", terms[terms.index("Permission") :].strip("\n")])]


def of_crates(triple: str) -> str:
    """Lists the crates, and then gives each distinct text once, under the crates that have it."""
    lines = ["rootsig contains these crates. THIRD-PARTY-RUST.html covers Rust's own library.", ""]
    holders = defaultdict(list)
    for crate in linked_crates(triple):
        name = f"{crate['name']} {crate['version']}"
        lines.append(f"{name}: {crate['license']}")
        for text in license_texts(crate):
            holders[text].append(name)
    for text, names in holders.items():
        lines += ["", RULE, *names, RULE, "", text]
    return "\n".join(lines) + "\n"


def of_standard_library() -> Path:
    return Path(rustc_setting("sysroot"), "share/doc/rust/COPYRIGHT-library.html")


def of_mingw_runtime() -> Path:
    """Where Debian and Ubuntu keep it. Its start-up code is linked in."""
    return Path("/usr/share/doc/mingw-w64-common/copyright")


def of_glibc() -> bytes:
    """From where Debian and Ubuntu keep it. The program is linked with it statically."""
    files = ["/usr/share/doc/libc6/copyright", "/usr/share/common-licenses/LGPL-2.1"]
    return b"\n".join(Path(it).read_bytes() for it in files)
