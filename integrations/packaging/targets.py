"""What differs between the archives. The templates in ../cmake name these fields."""

from pathlib import Path
from typing import NamedTuple


class Target(NamedTuple):
    triple: str
    # Only its programs can link the static library.
    compiler: str
    # How the names of `ar`, `nm` and `strip` begin. MSVC keeps symbols apart, and needs none.
    binutils: str | None
    # Places in the archive. The files keep the names that Cargo gives them.
    program: str
    shared: str
    static: str
    import_library: str
    # What the static library needs, as `rustc --print native-static-libs` tells.
    system_libraries: str
    rustflags: str = ""
    # For the program alone.
    program_flags: tuple[str, ...] = ()
    # Programs that the build needs only at its end.
    tools: tuple[str, ...] = ()

    @property
    def is_windows(self) -> bool:
        return "windows" in self.triple


LINUX = Target(
    triple="x86_64-unknown-linux-gnu",
    compiler="Linux",
    binutils="",
    program="bin/rootsig",
    shared="lib/librootsig_capi.so",
    static="lib/librootsig_capi.a",
    import_library="",
    system_libraries="util;rt;pthread;m;dl",
    # Static, and still position-independent: it starts sooner, and runs with any glibc or none.
    program_flags=(
        "-Ctarget-feature=+crt-static",
        f"-Clinker={Path(__file__).resolve().with_name('order_functions.py')}",
    ),
    tools=("valgrind",),
)

MSVC = Target(
    triple="x86_64-pc-windows-msvc",
    compiler="MSVC",
    binutils=None,
    program="bin/rootsig.exe",
    shared="bin/rootsig_capi.dll",
    static="lib/rootsig_capi.lib",
    import_library="lib/rootsig_capi.dll.lib",
    system_libraries="kernel32;ntdll;userenv;ws2_32;dbghelp",
    # So that the program and the DLL need no Visual C++ Redistributable.
    rustflags="-C target-feature=+crt-static",
)

MINGW = MSVC._replace(
    triple="x86_64-pc-windows-gnu",
    compiler="MinGW",
    binutils="x86_64-w64-mingw32-",
    static="lib/librootsig_capi.a",
    rustflags="",
)

TARGETS = {target.triple: target for target in [LINUX, MSVC, MINGW]}
