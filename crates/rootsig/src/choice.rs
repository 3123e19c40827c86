//! Choosing among an option's values by name.

use std::fmt;

use crate::text::{nearest, one_of, quote};

/// A word that is not one of an option's values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseOptionError(String);

impl ParseOptionError {
    /// An error that says which `choices` a `what` has, or which is nearest to `found`.
    pub fn new<'a>(what: &str, found: &str, choices: impl IntoIterator<Item = &'a str>) -> Self {
        let choices: Vec<&str> = choices.into_iter().collect();
        let advice = match nearest(found, choices.iter().map(|&choice| (choice, choice))) {
            Some(choice) if choice.len() > 3 => format!("did you mean `{choice}`?"),
            _ => format!("expected {}", one_of(choices)),
        };
        Self(format!("unknown {what} {}; {advice}", quote(found)))
    }
}

#[doc(hidden)]
impl From<String> for ParseOptionError {
    fn from(message: String) -> Self {
        Self(message)
    }
}

impl fmt::Display for ParseOptionError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for ParseOptionError {}

/// The value that is called `word`, in any case.
pub(crate) fn choose<T: Copy>(
    what: &str,
    word: &str,
    choices: &[(&str, T)],
) -> Result<T, ParseOptionError> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    let names = choices.iter().map(|&(name, _)| name);
    chosen.map(|&(_, value)| value).ok_or_else(|| ParseOptionError::new(what, word, names))
}
