//! Text that is being typed, and that the preprocessor cannot yet tell for a signature.

/// The text with a quote at the cursor, if the cursor is in a literal that its line leaves open.
pub(crate) fn with_closing_quote(text: &str, cursor: usize) -> Option<String> {
    let (before, after) = text.split_at(cursor);
    let quotes = |line: Option<&str>| line.unwrap_or_default().matches('"').count();
    let is_open = quotes(before.rsplit(['\r', '\n']).next()) % 2 == 1
        && quotes(after.split(['\r', '\n']).next()) == 0;
    is_open.then(|| format!("{before}\"{after}"))
}

/// The letters before the cursor, if they are the first in a macro: `Ro` in `#define RS "Ro`.
pub(crate) fn first_word_of_macro(text: &str, cursor: usize) -> Option<&str> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let before = text[..cursor].trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let head = before.strip_suffix('"')?.trim_end_matches([' ', '\t', '\\', '\r', '\n']);
    let directive = head.trim_end_matches(is_in_name).trim_end().strip_suffix("define")?;
    let is_first = directive.trim_end().ends_with('#') && !text[cursor..].starts_with(is_in_name);
    Some(&text[before.len()..cursor]).filter(|word| is_first && !word.is_empty())
}
