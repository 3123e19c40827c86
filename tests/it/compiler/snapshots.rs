//! Whole reports as a person reads them.
//!
//! To add one, put a `.rootsig` or `.hlsl` file in `fixtures/diagnostics/`, run the tests with
//! `SNAPSHOTS=overwrite`, and read the `.txt` file that appears beside it.

use std::process::Command;

use snapbox::{Data, assert_data_eq};

use crate::support::{Folder, ROOTSIG, fixture};

#[test]
fn reports_read_as_recorded() {
    let (folder, mut checked) = (fixture("diagnostics"), 0);
    for entry in folder.read_dir().unwrap() {
        let input = entry.unwrap().path();
        if input.extension().is_some_and(|it| it == "rootsig" || it == "hlsl") {
            let mut check = Command::new(ROOTSIG);
            check.args(["check", "--color=never"]).arg(input.file_name().unwrap());
            let report = String::from_utf8(check.current_dir(&folder).output().unwrap().stderr);
            assert_data_eq!(
                report.unwrap(),
                Data::read_from(&input.with_extension("txt"), None).raw()
            );
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn color_changes_nothing_else() {
    let folder = Folder::new().with("a.rootsig", format!("{0}CBV(b0),{0}CBV(b0)", "\n".repeat(70)));
    let [plain, colored] = ["never", "always"]
        .map(|when| folder.rootsig(&["check", "a.rootsig", "--color", when]).exits(1).stderr);
    assert!(plain.contains("  71 │ CBV(b0),") && plain.contains(" 141 │ CBV(b0)"), "{plain}");
    assert_ne!(colored, plain);
    // Colour keeps the blanks at the end of a line from being trimmed.
    let stripped = anstream::adapter::strip_str(&colored).to_string();
    assert!(stripped.lines().map(str::trim_end).eq(plain.lines()), "{stripped}");
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let run =
        Folder::new().rootsig(&["check", "-s", "CBV(t0) /* \x1b[2J \u{202e} */ \x07"]).exits(1);
    assert!(!run.stderr.contains(['\x1b', '\x07', '\u{202e}']), "{}", run.stderr);
}
