//! The server in a real editor, set up by the snippet in `docs/editors.md`.

use std::fs;
use std::path::Path;

use super::shader;
use crate::support::{Folder, ROOTSIG, checkout};

/// Runs `neovim.lua` on a file, and gives what it printed and saved.
fn edit(name: &str, text: &str) -> (String, String) {
    let page = fs::read_to_string(checkout("docs/editors.md")).unwrap();
    let snippet = page.split("```").find_map(|block| block.strip_prefix("lua")).unwrap();
    let folder = Folder::new().with("init.lua", snippet).with(name, text);
    let script = checkout("tests/it/workflow/neovim.lua");
    let programs = Path::new(ROOTSIG).parent().unwrap();
    let [script, programs] = [&script, programs].map(|path| path.to_str().unwrap());
    let arguments = ["--clean", "--headless", "-n", "-u", "init.lua", "-l", script, programs, name];
    (folder.run("nvim", &arguments).succeeds().text().to_owned(), folder.text(name))
}

#[test]
#[ignore = "needs nvim"]
fn neovim_shows_a_diagnostic_applies_a_fix_and_completes() {
    for (name, line) in [("my shaders/a.hlsli", shader("TEXT")), ("a.rootsig", "TEXT\n".to_owned())]
    {
        let file = |signature| format!("/*é😀*/{}", line.replace("TEXT", signature));
        let wrong = file("CBV(B0), CBV()");
        let (printed, saved) = edit(name, &wrong);
        assert_eq!(printed.trim_end(), format!("wrong-register at {}", wrong.find("B0").unwrap()));
        assert_eq!(saved, file("CBV(b0), CBV(b1)"));
    }
}
