//! Response files, which hold arguments as a Windows command line does.

use std::path::Path;

use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig_input::Input;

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

/// Blanks part arguments, except between quotes. A backslash is special only before a quote: there
/// each pair is one backslash, and an odd one makes the quote a character.
fn split_line(line: &str) -> Vec<String> {
    let mut arguments = Vec::new();
    let mut current: Option<String> = None;
    let mut is_quoted = false;
    let mut backslashes = 0;
    for character in line.chars() {
        if character.is_whitespace() && !is_quoted {
            arguments.extend(current.take());
        } else if character == '"' {
            let argument = current.get_or_insert_default();
            argument.truncate(argument.len() - usize::div_ceil(backslashes, 2));
            if backslashes % 2 == 1 {
                argument.push('"');
            } else {
                is_quoted = !is_quoted;
            }
        } else {
            current.get_or_insert_default().push(character);
        }
        backslashes = if character == '\\' { backslashes + 1 } else { 0 };
    }
    arguments.extend(current);
    arguments
}
