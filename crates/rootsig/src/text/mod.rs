//! The wording and layout that rootsig's crates share: quotes, counts, suggestions and columns.
//!
//! ```
//! use rootsig::text::{count, nearest, quote};
//!
//! assert_eq!(format!("{} in {}", count(2, "range"), quote("a\n  b")), "2 ranges in `a b`");
//! assert_eq!(nearest("spcae", [("space", 1), ("offset", 2)]), Some(1));
//! ```

pub mod table;
#[cfg(feature = "json")]
pub mod uri;

use std::borrow::Cow;
use std::fmt::Display;

use crate::sort::StableSort;

/// Characters of a user's text that a message quotes.
const QUOTED_CHARS: usize = 72;
const LISTED_ITEMS: usize = 20;

/// `text` in backquotes, on one line, and cut short if it is long.
pub fn quote(text: &str) -> String {
    let words = text.split_ascii_whitespace();
    let mut chars = words.flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    let shown: String = chars.by_ref().take(QUOTED_CHARS).collect();
    format!("`{shown}{}`", if chars.next().is_some() { "…" } else { "" })
}

/// `text` without the characters that a terminal would obey rather than show.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_obeyed = |c: char| {
        c.is_control() && c != '\t'
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if text.contains(is_obeyed) { text.replace(is_obeyed, "\u{fffd}").into() } else { text.into() }
}

/// A count and its noun: `1 file`, `2 files`.
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Alternatives in prose: `` `a`, `b` or `c` ``.
pub fn one_of<'a>(choices: impl IntoIterator<Item = &'a str>) -> String {
    let mut quoted: Vec<String> = choices.into_iter().map(quote).collect();
    let last = quoted.pop().unwrap_or_default();
    if quoted.is_empty() { last } else { format!("{} or {last}", quoted.join(", ")) }
}

/// Items with commas between them; past twenty, the rest are only counted.
pub fn listed(mut items: impl Iterator<Item = String>) -> String {
    let shown = items.by_ref().take(LISTED_ITEMS).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown}, and {more} more"),
    }
}

/// The candidate that `word` is a misspelling of, if one is close and no other is as close.
pub fn nearest<'a, T>(word: &str, candidates: impl IntoIterator<Item = (&'a str, T)>) -> Option<T> {
    let tolerance = (word.len() / 3).clamp(1, 3);
    let mut close: Vec<(usize, T)> = candidates
        .into_iter()
        .filter(|(name, _)| name.len().abs_diff(word.len()) <= tolerance)
        .map(|(name, candidate)| {
            let (word, name) = (word.to_ascii_lowercase(), name.to_ascii_lowercase());
            (strsim::osa_distance(&word, &name), candidate)
        })
        .filter(|&(distance, _)| distance <= tolerance)
        .collect();
    close.stable_sort_by_key(|&(distance, _)| distance);
    let is_tied = matches!(&close[..], [best, next, ..] if best.0 == next.0);
    close.into_iter().next().filter(|_| !is_tied).map(|(_, candidate)| candidate)
}

/// The line end that a text uses first; LF if it has none.
pub fn newline_of(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}

/// Bytes as the lines of an array's initializer in C or Rust.
pub fn byte_list(bytes: &[u8], indent: &str) -> String {
    let line = |bytes: &[u8]| {
        let items: Vec<String> = bytes.iter().map(|byte| format!("{byte:#04x},")).collect();
        format!("{indent}{}\n", items.join(" "))
    };
    bytes.chunks(12).map(line).collect()
}
