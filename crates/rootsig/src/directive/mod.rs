//! Comments that speak to rootsig, such as `// rootsig: target = 1.0`, in HLSL or in bare text.

mod allow;

use std::ops::Range;

pub(crate) use allow::allowances;
pub use allow::allowing;
use memchr::memmem;

use crate::choice::ParseOptionError;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::limits::MAX_DIAGNOSTICS;
use crate::model::Version;
use crate::text::{nearest, quote};

const PREFIX: &str = "rootsig:";
const TARGET: &str = "target";
const ALLOW: &str = "allow";

/// What a comment says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Directive {
    /// `target = 1.0`: the version that a signature is written in.
    Target(Version),
    /// One of the lints of `allow(unbound, overlap)`, which are off for a line.
    Allow(Code),
}

/// A directive, and where it stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comment {
    /// What it says.
    pub directive: Directive,
    /// The comment, with its marks.
    pub span: Span,
    /// Where the code that it speaks of begins: at the start of its line, or after it if it stands alone.
    pub subject: usize,
}

/// A text's directives in order, and the mistakes in them. Lint levels have not been applied.
///
/// ```
/// use rootsig::directive::{Directive, read};
///
/// let (comments, mistakes) = read("// rootsig: target = 1.0\nCBV(b0)");
/// assert_eq!(comments[0].directive, Directive::Target(rootsig::Version::V1_0));
/// assert!(mistakes.is_empty());
/// ```
pub fn read(text: &str) -> (Vec<Comment>, Vec<Diagnostic>) {
    let (mut found, mut mistakes) = (Vec::new(), Vec::new());
    // Nearly no text has one, and this is far quicker than finding the comments.
    if memmem::find(text.as_bytes(), PREFIX.as_bytes()).is_none() {
        return (found, mistakes);
    }
    for (line_start, range) in comments(text) {
        let words = text[range.clone()].trim_matches(['/', '*', '!']).trim();
        let Some(words) = words.strip_prefix(PREFIX) else { continue };
        let is_alone = text[line_start..range.start].trim_end().is_empty();
        let subject = if is_alone { range.end } else { line_start };
        match parse(words.trim_start(), range.clone().into()) {
            Ok(said) => found.extend(said.into_iter().map(|directive| Comment {
                directive,
                span: range.clone().into(),
                subject,
            })),
            Err(mistake) if mistakes.len() < MAX_DIAGNOSTICS => mistakes.push(*mistake),
            Err(_) => {}
        }
    }
    (found, mistakes)
}

/// The line that carries a version, unless it is the one that text has without.
pub(crate) fn target_line(version: Version) -> String {
    match version == Version::default() {
        true => String::new(),
        false => format!("// {PREFIX} {TARGET} = {version}\n"),
    }
}

/// What may be meant to set the version is an error if it does not, since the bytes would be wrong.
fn parse(words: &str, span: Span) -> Result<Vec<Directive>, Box<Diagnostic>> {
    let mistake = |code, message: String| Box::new(Diagnostic::new(code, span, message));
    let end = words.find(|c: char| !c.is_alphanumeric()).unwrap_or(words.len());
    let (name, rest) = (&words[..end], words[end..].trim_start());
    let usage = format!("write `{PREFIX} {TARGET} = 1.0`");
    let is_version = |value: &str| value.trim().parse::<Version>().is_ok();
    match (name, rest.strip_prefix('=')) {
        (TARGET, Some(value)) => match value.trim().parse() {
            Ok(version) => Ok(vec![Directive::Target(version)]),
            Err(error) => Err(mistake(Code::Config, format!("{error}"))),
        },
        (TARGET, None) => Err(mistake(Code::Config, format!("`{TARGET}` has no `=`; {usage}"))),
        (ALLOW, _) => lints(rest).map_err(|message| mistake(Code::UnknownDirective, message)),
        _ if nearest(name, [(ALLOW, ())]).is_some() => Err(mistake(
            Code::UnknownDirective,
            format!("unknown directive {}; did you mean `{ALLOW}`?", quote(name)),
        )),
        (_, value) if value.is_some_and(is_version) || nearest(name, [(TARGET, ())]).is_some() => {
            Err(mistake(Code::Config, format!("unknown directive {}; {usage}", quote(name))))
        }
        _ => {
            let message = format!(
                "{} is no directive, so it has no effect; {usage} or `{PREFIX} {ALLOW}(unbound)`",
                quote(words)
            );
            Err(mistake(Code::UnknownDirective, message))
        }
    }
}

/// Reads `(unbound, overlap)`. Any words after it are a reason, for people.
fn lints(text: &str) -> Result<Vec<Directive>, String> {
    let list = text.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let (list, _) = list
        .ok_or_else(|| format!("`{ALLOW}` takes lints in parentheses, as in `{ALLOW}(unbound)`"))?;
    let lint = |name: &str| {
        let name = name.trim().replace('_', "-");
        let lints = Code::ALL.iter().filter(|code| code.is_lint());
        // An error's code does nothing here, as is plain once that error is reported.
        let known = Code::ALL.iter().find(|code| code.name() == name);
        let unknown =
            || ParseOptionError::new("lint", &name, lints.map(|it| it.name())).to_string();
        known.copied().map(Directive::Allow).ok_or_else(unknown)
    };
    list.split(',').map(lint).collect()
}

/// Each comment outside the string literals, after the start of the line that it begins in.
fn comments(text: &str) -> impl Iterator<Item = (usize, Range<usize>)> {
    let bytes = text.as_bytes();
    let (mut at, mut line_start, mut is_quoted) = (0, 0, false);
    std::iter::from_fn(move || {
        loop {
            let start = at;
            let rest = bytes.get(at..)?;
            let length = match rest {
                [b'/', b'/', ..] if !is_quoted => memchr::memchr2(b'\r', b'\n', rest),
                [b'/', b'*', inside @ ..] if !is_quoted => {
                    memmem::find(inside, b"*/").map(|it| it + "/**/".len())
                }
                _ => {
                    at += 1;
                    match rest {
                        [b'\r' | b'\n', ..] => (line_start, is_quoted) = (at, false),
                        [b'\\', b'"' | b'\\', ..] => at += 1,
                        [b'"', ..] => is_quoted = !is_quoted,
                        _ => {}
                    }
                    continue;
                }
            };
            at += length.unwrap_or(rest.len());
            return Some((line_start, start..at));
        }
    })
}
