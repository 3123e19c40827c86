//! Diagnostics where people work: settings, `check` over folders, and the editor.

mod actions;
mod allow;
mod client;
mod codes;
mod commands;
mod completion;
mod dimming;
mod features;
mod first_use;
mod fix;
mod folders;
mod histories;
mod import;
mod live_diagnostics;
mod message_formats;
mod navigation;
mod neovim;
mod one_analysis;
mod projects;
mod protocol;
mod settings;
mod trust;
mod typing;
mod variants;
mod whole_workspace;

use serde_json::Value;

use crate::support::{Folder, Run};

/// A shader whose one signature is this text.
fn shader(signature: &str) -> String {
    format!("[RootSignature(\"{signature}\")] void main() {{}}\n")
}

fn check_as_json(folder: &Folder, arguments: &[&str]) -> Run {
    folder.rootsig(&[&["check", "--message-format", "json"], arguments].concat())
}

/// What `check` reports, each as `file:line severity code`.
fn findings(folder: &Folder, arguments: &[&str]) -> Vec<String> {
    let brief = |line: &str| {
        let report: Value = serde_json::from_str(line).unwrap();
        let [file, severity, code] =
            ["file", "severity", "code"].map(|key| report[key].as_str().unwrap());
        format!("{}:{} {severity} {code}", file.replace('\\', "/"), report["line"])
    };
    check_as_json(folder, arguments).text().lines().map(brief).collect()
}

/// Text as Windows saves it in UTF-16.
fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(to_bytes).collect()
}
