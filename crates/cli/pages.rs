//! The manual's page on each diagnostic code.

use rootsig::ParseOptionError;
use rootsig::diagnostic::Code;

const MANUAL: &str = include_str!("../../docs/diagnostics.md");

pub fn code(name: &str) -> Result<Code, ParseOptionError> {
    let known = Code::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(&name.replace('_', "-")));
    let names = Code::ALL.iter().map(|code| code.name());
    known.copied().ok_or_else(|| ParseOptionError::new("code", name, names))
}

/// The code's section, as Markdown.
pub fn page(code: Code) -> String {
    let heading = format!("### `{code}`");
    let body = MANUAL.lines().skip_while(|line| *line != heading).skip(1);
    let body: Vec<&str> = body.take_while(|line| !line.starts_with("##")).collect();
    format!("# {code}\n{}\n", body.join("\n").trim_end())
}
