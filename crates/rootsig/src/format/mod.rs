//! The one layout for source text.
//!
//! Only white space changes, so the meaning cannot. Each element gets a line; one that is too long,
//! holds a comment, or is a table of several ranges gets a line for each argument. A range is
//! broken only by a comment, so that a bindless table reads as a list.
//!
//! ```
//! let text = "CBV( b0 ),SRV(t0,space=1) // maps";
//! let edits = rootsig::format::edits(text, Default::default())?;
//! assert_eq!(rootsig::format::apply(text, &edits), "CBV(b0),\nSRV(t0, space = 1) // maps\n");
//! # Ok::<(), rootsig::Error>(())
//! ```

mod arrange;
mod indent;

use crate::text::newline_of;

use crate::diagnostic::{Diagnostic, Edit, Span};
use crate::error::{Error, check_size};
use crate::options::Options;
use crate::syntax::{self, Tree};
use arrange::{Gap, arrange};
pub use indent::Indent;

/// The edits that lay out a file of signature text, in order. They keep its line ends and comments.
///
/// It fails if the text cannot be read, but not if it only breaks a rule.
pub fn edits(text: &str, indent: Indent) -> Result<Vec<Edit>, Error> {
    let tree = parse_well_formed(text)?;
    let newline = newline_of(text);
    let mut edits = Vec::new();
    let mut replace = |span: Span, wanted: &str| {
        if &text[span.range()] != wanted {
            edits.push(Edit::new(span, wanted));
        }
    };
    let mut end = 0;
    for (gap, token) in arrange(&tree) {
        let span = Span::from(end..token.span().start());
        match gap {
            _ if end == 0 => replace(span, ""),
            Gap::Tight => replace(span, ""),
            Gap::Blank => replace(span, " "),
            Gap::Line(depth) => {
                let line_ends = text[span.range()].matches(&newline[newline.len() - 1..]).count();
                // One empty line is kept.
                replace(span, &(newline.repeat(line_ends.clamp(1, 2)) + &indent.repeat(depth)));
            }
        }
        end = token.span().end();
    }
    replace((end..text.len()).into(), if end == 0 { "" } else { newline });
    Ok(edits)
}

/// The text laid out as string literals, one for each line, with their indents.
///
/// `None` if the text cannot be read, or has a comment, which a literal cannot hold safely.
pub fn literals(text: &str, indent: Indent) -> Option<Vec<String>> {
    let tree = parse_well_formed(text).ok()?;
    tree.trivia.comments.is_empty().then(|| lines_of(&tree, indent).map(quoted).collect())
}

/// `text` with edits made. They must be in order, and must not overlap.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let mut out = String::with_capacity(text.len());
    let mut end = 0;
    for edit in edits {
        out.extend([&text[end..edit.place.start()], &edit.text]);
        end = edit.place.end();
    }
    out + &text[end..]
}

/// The lines of a text that rootsig wrote, each with its indent.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (String, String)> + use<> {
    lines_of(&Tree::parse_own(text), Indent::default())
}

/// The same lines, as string literals.
pub(crate) fn quoted_lines(text: &str) -> Vec<String> {
    lines(text).map(quoted).collect()
}

fn quoted((indent, line): (String, String)) -> String {
    let blank = if line.ends_with([',', '|']) { " " } else { "" };
    format!("{indent}\"{line}{blank}\"")
}

fn lines_of(tree: &Tree, indent: Indent) -> impl Iterator<Item = (String, String)> + use<> {
    let mut lines: Vec<(String, String)> = Vec::new();
    for (gap, token) in arrange(tree) {
        let word = token.text(tree.text);
        match (gap, lines.last_mut()) {
            (Gap::Tight, Some((_, line))) => *line += word,
            (Gap::Blank, Some((_, line))) => line.extend([" ", word]),
            (Gap::Line(depth), _) => lines.push((indent.repeat(depth), word.to_owned())),
            (_, None) => lines.push((String::new(), word.to_owned())),
        }
    }
    lines.into_iter()
}

fn parse_well_formed(text: &str) -> Result<Tree<'_>, Error> {
    check_size(text.len())?;
    let tree = Tree::parse(text);
    let mut errors = syntax::lower(&tree, &Options::default()).findings.finish();
    errors.retain(Diagnostic::is_error);
    if errors.is_empty() { Ok(tree) } else { Err(Error::new(errors)) }
}
