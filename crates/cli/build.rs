//! Links the program so that it starts sooner on Linux, where starting is most of a run.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=crates/cli/build.rs");
    let variable = |name: &str| env::var(name).unwrap_or_default();
    let is_plain_linux_release = variable("PROFILE") == "release"
        && variable("TARGET").ends_with("-linux-gnu")
        && variable("TARGET") == variable("HOST")
        && !variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if !is_plain_linux_release {
        return;
    }
    // At a fixed address there are no pointers to relocate, as in GCC's own programs.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // With the unwinder inside, libgcc_s is not loaded.
    let found = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output();
    let archive = found.map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned());
    if let Some(archive) = archive.ok().filter(|path| Path::new(path).is_file()) {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,{archive},--no-whole-archive");
    }
}
