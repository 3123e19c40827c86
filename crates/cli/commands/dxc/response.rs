//! Response files, which hold arguments as a Windows command line does.

use std::path::Path;

use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig_input::Input;
use rootsig_input::compiler::split_line;

use crate::files::FILES;

pub fn arguments_in(path: &Path) -> Result<Vec<String>, Box<Report>> {
    FILES.note_opened(path);
    let source = Source::decode(path, Input::read(path)?.bytes)?;
    if source.has_legacy_bytes() {
        let message = "the response file is in a legacy encoding, so its paths cannot be told; \
                       save it as UTF-8, or as UTF-16 with a BOM";
        return Err(Box::new(Diagnostic::new(Code::Encoding, source.whole(), message)));
    }
    Ok(source.text().split(['\r', '\n']).flat_map(split_line).collect())
}
