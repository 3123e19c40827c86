//! Text for a hover, which can be Markdown or plain.

use rootsig::text::printable;

/// The lines of a list or a listing that are shown.
const MOST_LINES: usize = 100;

/// Paragraphs, lists and listings. All that came from a user's files is marked as code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prose(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    /// Text whose only markup is [`code`], which reads as well in plain text.
    Paragraph(String),
    /// Text that may be bold too, and has nothing of a user's.
    Marked(String),
    Listing(String),
}

impl Prose {
    /// As Markdown.
    pub fn to_markdown(&self) -> String {
        self.joined(|part| match part {
            Part::Paragraph(text) | Part::Marked(text) => text.clone(),
            Part::Listing(text) => format!("{0}text\n{text}\n{0}", fence(text, 3)),
        })
    }

    /// As plain text.
    pub fn to_plain(&self) -> String {
        self.joined(|part| match part {
            Part::Paragraph(text) | Part::Listing(text) => text.clone(),
            Part::Marked(text) => text.replace("**", ""),
        })
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>) {
        self.0.push(Part::Paragraph(text.into()));
    }

    pub(crate) fn marked(&mut self, text: String) {
        self.0.push(Part::Marked(text));
    }

    pub(crate) fn list(&mut self, items: impl IntoIterator<Item = String>) {
        self.paragraph(abridged(items.into_iter().map(|item| format!("- {item}"))));
    }

    pub(crate) fn listing(&mut self, text: &str) {
        self.0.push(Part::Listing(abridged(text.lines().map(str::to_owned))));
    }

    fn joined(&self, show: impl Fn(&Part) -> String) -> String {
        self.0.iter().map(show).collect::<Vec<_>>().join("\n\n")
    }
}

/// A user's text as inline code, which nothing in it can end.
pub(crate) fn code(text: &str) -> String {
    let fence = fence(text, 1);
    let padding = if fence.len() > 1 { " " } else { "" };
    format!("{fence}{padding}{}{padding}{fence}", printable(text))
}

/// The first so many, and how many more there are.
pub(crate) fn some_of(items: Vec<String>, most: usize) -> String {
    match items.split_at_checked(most) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => items.join(", "),
    }
}

/// At least so many backquotes, and more than the text has in a row.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn abridged(mut lines: impl Iterator<Item = String>) -> String {
    let mut shown: Vec<String> = lines.by_ref().take(MOST_LINES).collect();
    match lines.count() {
        0 => {}
        more => shown.push(format!("\n… and {more} more")),
    }
    shown.join("\n")
}
