//! The one layout for source text.
//!
//! Only white space changes, so the meaning cannot. Each element gets a line; one that is too long,
//! holds a comment, or is a table of several ranges gets a line for each argument. A range is
//! broken only by a comment, so that a bindless table reads as a list.
//!
//! ```
//! let text = "CBV( b0 ),SRV(t0,space=1) // maps";
//! let edits = rootsig::format::edits(text)?;
//! assert_eq!(rootsig::format::apply(text, &edits), "CBV(b0),\nSRV(t0, space = 1) // maps\n");
//! # Ok::<(), rootsig::Error>(())
//! ```

use rootsig_text::newline_of;

use crate::diagnostic::{Diagnostic, Edit, Span};
use crate::error::{Error, check_size};
use crate::options::Options;
use crate::schema::Shape;
use crate::syntax::{self, Kind, Token};

/// Leaves room in 100 columns for a literal's indent, quotes and backslash.
const WIDTH: usize = 88;
const INDENTS: [&str; 3] = ["", "    ", "        "];

/// The edits that lay out a file of signature text, in order. They keep its line ends and comments.
///
/// It fails if the text cannot be read, but not if it only breaks a rule.
pub fn edits(text: &str) -> Result<Vec<Edit>, Error> {
    check_syntax(text)?;
    let newline = newline_of(text);
    let mut edits = Vec::new();
    let mut replace = |span: Span, wanted: &str| {
        if &text[span.range()] != wanted {
            edits.push(Edit::new(span, wanted));
        }
    };
    let mut end = 0;
    for (gap, token) in arrange(text) {
        let span = Span::from(end..token.span.start());
        match gap {
            _ if end == 0 => replace(span, ""),
            Gap::Tight => replace(span, ""),
            Gap::Blank => replace(span, " "),
            Gap::Line(depth) => {
                let keeps_empty_line =
                    text[span.range()].matches(&newline[newline.len() - 1..]).count() > 1;
                replace(
                    span,
                    &(newline.repeat(1 + usize::from(keeps_empty_line)) + INDENTS[depth]),
                );
            }
        }
        end = token.span.end();
    }
    replace((end..text.len()).into(), if end == 0 { "" } else { newline });
    Ok(edits)
}

/// The text laid out as string literals, one for each line, with their indents.
///
/// `None` if the text cannot be read, or has a comment, which a literal cannot hold safely.
pub fn literals(text: &str) -> Option<Vec<String>> {
    let has_comment = syntax::pieces(text).any(|token| token.kind == Kind::Comment);
    (!has_comment && check_syntax(text).is_ok()).then(|| quoted_lines(text))
}

/// `text` with edits made. They must be in order, and must not overlap.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let (mut out, mut end) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        out.extend([&text[end..edit.place.start()], &edit.text]);
        end = edit.place.end();
    }
    out + &text[end..]
}

pub(crate) fn quoted_lines(text: &str) -> Vec<String> {
    let quoted = |(indent, line): (&str, String)| {
        format!("{indent}\"{line}{}\"", if line.ends_with([',', '|']) { " " } else { "" })
    };
    lines(text).map(quoted).collect()
}

/// The lines of a text that is known to be well formed, each with its indent.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (&'static str, String)> {
    let mut lines: Vec<(&str, String)> = Vec::new();
    for (gap, token) in arrange(text) {
        let word = &text[token.span.range()];
        match (gap, lines.last_mut()) {
            (Gap::Tight, Some((_, line))) => *line += word,
            (Gap::Blank, Some((_, line))) => line.extend([" ", word]),
            (Gap::Line(depth), _) => lines.push((INDENTS[depth], word.to_owned())),
            (_, None) => lines.push(("", word.to_owned())),
        }
    }
    lines.into_iter()
}

fn check_syntax(text: &str) -> Result<(), Error> {
    check_size(text.len())?;
    let options = Options::default();
    let errors: Vec<Diagnostic> = syntax::read(text, &options)
        .findings
        .finish()
        .into_iter()
        .filter(Diagnostic::is_error)
        .collect();
    if errors.is_empty() { Ok(()) } else { Err(Error::new(errors)) }
}

/// What comes before a token.
#[derive(Clone, Copy, PartialEq)]
enum Gap {
    Tight,
    Blank,
    /// A new line, indented so many levels.
    Line(usize),
}

/// The gap between two tokens on one line.
fn inline_gap(before: Kind, after: Kind) -> Gap {
    match (before, after) {
        (Kind::Open | Kind::Sign, _) | (_, Kind::Open | Kind::Close | Kind::Comma) => Gap::Tight,
        _ => Gap::Blank,
    }
}

/// An open call.
struct Group {
    is_broken: bool,
    /// Whether it holds nothing but flags, which then get a line each.
    is_flags: bool,
}

fn arrange(text: &str) -> Vec<(Gap, Token)> {
    let tokens: Vec<Token> =
        syntax::pieces(text).filter(|token| token.kind != Kind::Spacing).collect();
    let breaks_line = |left: &Token, right: &Token| {
        text[left.span.end()..right.span.start()].contains(['\r', '\n'])
    };
    let mut arranged: Vec<(Gap, Token)> = Vec::with_capacity(tokens.len());
    let mut groups: Vec<Group> = Vec::new();
    // The last token that is no comment, and whether a comment since has taken the gap after it.
    let (mut last, mut is_led) = (Kind::Comma, false);
    for (index, token) in tokens.iter().enumerate() {
        let (is_broken, is_flags) =
            groups.last().map_or((true, false), |it| (it.is_broken, it.is_flags));
        let depth = groups.len() - usize::from(token.kind == Kind::Close);
        let wants_line = matches!(last, Kind::Open | Kind::Comma)
            || token.kind == Kind::Close
            || is_flags && last == Kind::Pipe;
        let usual =
            if is_broken && wants_line { Gap::Line(depth) } else { inline_gap(last, token.kind) };

        let previous = index.checked_sub(1).map(|index| &tokens[index]);
        let is_near_comment =
            token.kind == Kind::Comment || previous.is_some_and(|it| it.kind == Kind::Comment);
        // A comment stays with the token that it shares a line with, the one after it first.
        let leads = token.kind == Kind::Comment
            && tokens.get(index + 1).is_some_and(|next| {
                !breaks_line(token, next) && !matches!(next.kind, Kind::Close | Kind::Comma)
            });
        let gap = match previous {
            Some(previous) if is_near_comment && breaks_line(previous, token) => Gap::Line(depth),
            _ if is_led || token.kind == Kind::Comment && !(leads && usual != Gap::Tight) => {
                Gap::Blank
            }
            _ => usual,
        };
        arranged.push((gap, *token));

        is_led = leads;
        match token.kind {
            Kind::Comment => continue,
            Kind::Open => {
                let keyword =
                    tokens[..index].iter().rfind(|it| it.kind != Kind::Comment).unwrap_or(token);
                let keyword = &text[keyword.span.range()];
                let room = if depth == 0 { WIDTH - keyword.len() } else { usize::MAX };
                let is_flags = keyword.eq_ignore_ascii_case(Shape::Flags.keyword());
                groups.push(Group { is_broken: !fits_on_a_line(&tokens[index..], room), is_flags });
            }
            Kind::Close => _ = groups.pop(),
            _ => {}
        }
        last = token.kind;
    }
    arranged
}

/// Whether the call whose `(` begins `tokens` may stay on one line, with the comma after it.
fn fits_on_a_line(tokens: &[Token], room: usize) -> bool {
    let (mut width, mut depth, mut ranges) = (2, 1, 0);
    for pair in tokens.windows(2) {
        let (before, token) = (pair[0].kind, pair[1]);
        width +=
            token.span.range().len() + usize::from(inline_gap(before, token.kind) == Gap::Blank);
        match token.kind {
            Kind::Open => (depth, ranges) = (depth + 1, ranges + 1),
            Kind::Close => depth -= 1,
            _ => {}
        }
        if token.kind == Kind::Comment || width > room || ranges > 1 {
            return false;
        }
        if depth == 0 {
            break;
        }
    }
    true
}
