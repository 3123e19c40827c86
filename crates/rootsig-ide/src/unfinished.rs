//! Text that is being typed, and that the preprocessor cannot yet tell for a signature.

use std::ops::Range;

/// Whether a line cannot well end after this text: it has just opened a literal, or an argument
/// lacks its value.
pub fn needs_a_word(before_cursor: &str) -> bool {
    let typed = before_cursor.trim_end_matches(' ');
    typed.ends_with('=') || (typed.ends_with('"') && leaves_literal_open(typed))
}

fn leaves_literal_open(text: &str) -> bool {
    text.rsplit(['\r', '\n']).next().is_some_and(|line| line.matches('"').count() % 2 == 1)
}

/// The text with a quote at the cursor, if the cursor is in a literal that its line leaves open.
pub fn with_closing_quote(text: &str, cursor: usize) -> Option<String> {
    let (before, after) = text.split_at(cursor);
    let rest_of_line = after.split(['\r', '\n']).next().unwrap_or_default();
    let is_open = leaves_literal_open(before) && !rest_of_line.contains('"');
    is_open.then(|| format!("{before}\"{after}"))
}

/// A macro's first literal from its first word on, if the cursor is in that word: as after
/// `#define RS "Ro`. It may have no letters yet.
pub(crate) fn first_literal_of_macro(text: &str, cursor: usize) -> Option<Range<usize>> {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let before = text[..cursor].trim_end_matches(is_letter);
    let after = text[cursor..].trim_start_matches(|c| !matches!(c, '"' | '\r' | '\n'));
    let up_to_quote = before.trim_end_matches(' ').strip_suffix('"')?;
    let up_to_name = up_to_quote.trim_end_matches([' ', '\t', '\\', '\r', '\n']);
    let directive = up_to_name.trim_end_matches(is_in_name).trim_end().strip_suffix("define")?;
    directive.trim_end().ends_with('#').then_some(before.len()..text.len() - after.len())
}
