//! `PATH#NAME`, which chooses something inside a file.

/// The path and the name, if the text ends in one.
pub(crate) fn split_name(text: &str) -> Option<(&str, &str)> {
    text.rsplit_once('#').filter(|(_, name)| is_name(name))
}

/// Whether part of an argument could name something in a file, and so is no part of a path.
pub(crate) fn is_name(text: &str) -> bool {
    !text.is_empty() && !text.contains(['/', '\\', '.'])
}
