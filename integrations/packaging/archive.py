#!/usr/bin/env python3
"""Builds release archives, for people who have no Rust, and prints their paths."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import licenses
from checkout import ROOT, cargo, output_of, rustc_setting
from targets import TARGETS, Target

PROFILE = "release-lto"
PROGRAM_LIMIT = 9_000_000
SHARED_LIBRARY_LIMIT = 4_000_000
# The libraries have these optimized for size. What compiles and serializes stays optimized for speed.
SMALL_IN_LIBRARIES = [
    *("rootsig-dxil", "rootsig-hlsl", "rootsig-input", "rootsig-shader"),
    *("toml", "toml_parser"),
]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--target",
        choices=TARGETS,
        action="append",
        help="may be repeated [default: this machine's]",
    )
    parser.add_argument("--out-dir", type=Path, metavar="DIR", help="[default: target/dist]")
    parser.add_argument(
        "--debug-build",
        type=Path,
        metavar="DIR",
        help="build nothing, and pack the debug build in DIR; its size is not checked",
    )
    return parser.parse_args()


def build(target: Target, target_dir: Path) -> Path:
    """Gives the folder with the results."""
    for tool in target.tools:
        if not shutil.which(tool):
            sys.exit(f"error: building for {target.triple} needs `{tool}`; install it")
    is_host = target.triple == rustc_setting("host-tuple")
    flags = ["--locked", "--profile", PROFILE, *([] if is_host else ["--target", target.triple])]
    if target.rustflags:
        variable = f"CARGO_TARGET_{target.triple.upper().replace('-', '_')}_RUSTFLAGS"
        os.environ[variable] = target.rustflags
    small = [f'--config=profile.{PROFILE}.package.{it}.opt-level="z"' for it in SMALL_IN_LIBRARIES]
    # Cargo leaves out link-time optimization if it builds the Rust library too.
    cargo("rustc", *flags, *small, "--package", "rootsig-capi", "--crate-type", "cdylib,staticlib")
    cargo("rustc", *flags, "--package", "rootsig-cli", "--bins", "--", *target.program_flags)
    return target_dir / ("" if is_host else target.triple) / PROFILE


def copy(source: Path, place: Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, place)
    else:
        shutil.copy(source, place)


def add_binaries(prefix: Path, built: Path, target: Target) -> None:
    for name in [target.program, target.shared, target.static]:
        copy(built / Path(name).name, prefix / name)
    if target.binutils is not None:
        output_of(f"{target.binutils}strip", prefix / target.program, prefix / target.shared)
        strip_static_library(prefix / target.static, target.binutils)
    if target.compiler == "MSVC":
        copy(built / Path(target.import_library).name, prefix / target.import_library)
    elif target.compiler == "MinGW":
        add_import_library(prefix, built, target)


def strip_static_library(library: Path, binutils: str) -> None:
    # These hold only debug information, and `strip` refuses one that is empty.
    members = output_of(f"{binutils}ar", "t", library).splitlines()
    output_of(f"{binutils}ar", "dS", library, *(it for it in members if it.endswith(".dwo")))
    output_of(f"{binutils}strip", "--strip-debug", "-R", ".llvmbc", "-R", ".llvmcmd", library)
    # The index is made last, or else a plugin of `ar` would try to read the bitcode.
    output_of(f"{binutils}ar", "s", library)


def add_import_library(prefix: Path, built: Path, target: Target) -> None:
    """Restates MinGW's import library in Microsoft's format, which every linker takes."""
    symbols = output_of(f"{target.binutils}nm", built / "librootsig_capi.dll.a")
    functions = sorted(re.findall(r" T (rootsig_\w+)", symbols))
    definition = prefix.parent / "exports.def"
    definition.write_text("\n".join([f"LIBRARY {Path(target.shared).name}", "EXPORTS", *functions]))
    linker = Path(rustc_setting("target-libdir")).with_name("bin") / "rust-lld"
    library = prefix / target.import_library
    output_of(linker, "-flavor", "link", "-machine:x64", f"-def:{definition}", f"-out:{library}")


def check_size(binary: Path, limit: int) -> None:
    size = binary.stat().st_size
    verdict = f"{binary.name} has {size:,} bytes, and must stay under {limit:,}"
    if size >= limit:
        sys.exit(f"error: {verdict}")
    print(verdict, file=sys.stderr)


def add_cmake_package(prefix: Path, target: Target, version: str) -> None:
    package = prefix / "lib/cmake/rootsig"
    copy(ROOT / "integrations/cmake/Rootsig.cmake", package / "Rootsig.cmake")
    values = {**target._asdict(), "version": version}
    for template in (ROOT / "integrations/cmake").glob("*.cmake.in"):
        text = re.sub(r"@(\w+)@", lambda name: values[name[1]], template.read_text("utf-8"))
        (package / template.stem).write_bytes(text.encode())


def add_documents(prefix: Path, target: Target) -> None:
    folder = prefix / "share/doc/rootsig"
    for name in ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT", "docs"]:
        copy(ROOT / name, folder / name)
    (folder / "docs/examples").rename(folder / "examples")
    (folder / "THIRD-PARTY-LICENSES.txt").write_bytes(licenses.of_crates(target.triple).encode())
    copy(licenses.of_standard_library(), folder / "THIRD-PARTY-RUST.html")
    if target.compiler == "MinGW":
        copy(licenses.of_mingw_runtime(), folder / "THIRD-PARTY-MINGW.txt")
    elif target.compiler == "Linux":
        (folder / "THIRD-PARTY-GLIBC.txt").write_bytes(licenses.of_glibc())


def pack(prefix: Path, out_dir: Path, target: Target) -> Path:
    out_dir.mkdir(parents=True, exist_ok=True)
    if target.is_windows:
        stem = str(out_dir / prefix.name)
        return Path(shutil.make_archive(stem, "zip", prefix.parent, prefix.name))
    archive = out_dir / f"{prefix.name}.tar.gz"
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        tar.add(prefix, prefix.name, filter=without_owner)
    return archive


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member


def fill(prefix: Path, built: Path, target: Target, version: str) -> None:
    add_binaries(prefix, built, target)
    copy(ROOT / "crates/rootsig-capi/include", prefix / "include")
    copy(ROOT / "integrations/msbuild", prefix / "share/rootsig/msbuild")
    add_cmake_package(prefix, target, version)
    add_documents(prefix, target)


def main() -> None:
    arguments = parse_arguments()
    debug_build: Path | None = arguments.debug_build
    workspace = json.loads(cargo("metadata", "--format-version", "1", "--no-deps"))
    version = next(it["version"] for it in workspace["packages"] if it["name"] == "rootsig-cli")
    target_dir = Path(workspace["target_directory"])
    out_dir = (arguments.out_dir or target_dir / "dist").resolve()

    for triple in arguments.target or [rustc_setting("host-tuple")]:
        target = TARGETS.get(triple)
        if target is None:
            sys.exit(f"error: there is no archive for {triple}; choose one with --target")
        with tempfile.TemporaryDirectory() as scratch:
            prefix = Path(scratch, f"rootsig-{version}-{triple}{'-debug' if debug_build else ''}")
            if debug_build:
                fill(prefix, debug_build.resolve(), target, version)
            else:
                fill(prefix, build(target, target_dir), target, version)
                check_size(prefix / target.program, PROGRAM_LIMIT)
                check_size(prefix / target.shared, SHARED_LIBRARY_LIMIT)
            print(pack(prefix, out_dir, target))


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
