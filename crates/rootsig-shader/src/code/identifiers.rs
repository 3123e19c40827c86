//! Makes identifiers of names, which may be any text.

use std::collections::{HashMap, HashSet};
use std::fmt;

use rootsig::sort::StableSort;

use super::reserved;

/// A language to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// C99, which also compiles as C++.
    C,
    /// C++14.
    Cpp,
    /// Rust.
    Rust,
}

impl Language {
    /// The extension of its files, without a dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::C => "h",
            Self::Cpp => "hpp",
            Self::Rust => "rs",
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Rust => "Rust",
        })
    }
}

impl Language {
    /// The reason why it has no identifier of this spelling.
    fn objection(self, word: &str) -> Option<Objection> {
        match self {
            _ if spelling(word) != word => Some(Objection::Characters),
            Self::Rust => reserved::is_rust_keyword(word).then_some(Objection::Keyword),
            Self::C | Self::Cpp if reserved::is_c_keyword(word) => Some(Objection::Keyword),
            Self::C | Self::Cpp => reserved::is_c_macro(word).then_some(Objection::Macro),
        }
    }
}

/// Why a name is not its own identifier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Objection {
    Keyword,
    Macro,
    Characters,
    Taken,
}

impl Objection {
    /// The end of a sentence, after "since".
    pub fn reason(self) -> &'static str {
        match self {
            Self::Keyword => "that is a reserved word",
            Self::Macro => "system headers such as `windows.h` make that a macro",
            Self::Characters => "an identifier cannot be spelt so",
            Self::Taken => "something else has that name",
        }
    }
}

/// `name` with only ASCII letters, digits and `_`, and no digit first.
pub(super) fn spelling(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    match joined.chars().next() {
        None => "unnamed".to_owned(),
        Some('0'..='9') => format!("rs_{joined}"),
        Some(_) => joined,
    }
}

/// The same, but other letters become their code points, so that names which differ still do.
fn escaped(name: &str) -> String {
    let escape =
        |c: char| if c.is_ascii() { c.to_string() } else { format!(" u{:04x} ", u32::from(c)) };
    spelling(&name.chars().map(escape).collect::<String>())
}

/// The identifier that a name was given.
pub(super) struct Claim {
    pub identifier: String,
    /// Why the two differ, if they do.
    pub objection: Option<Objection>,
}

/// Identifiers that must differ.
pub(super) struct Scope {
    language: Language,
    taken: HashSet<String>,
    /// The last number that each stem was given.
    numbers: HashMap<String, usize>,
}

impl Scope {
    pub fn new(language: Language, taken: impl IntoIterator<Item = String>) -> Self {
        Self { language, taken: taken.into_iter().collect(), numbers: HashMap::new() }
    }

    /// An identifier for each name. Those that can stay as they are do, so that no suffix ever
    /// takes another's own name. The rest choose in alphabetical order, so that moving a declaration
    /// cannot swap two meanings.
    pub fn claim_all(&mut self, names: &[&str]) -> Vec<Claim> {
        let claim =
            |&name: &&str| Claim { identifier: name.to_owned(), objection: self.take(name).err() };
        let mut claims: Vec<Claim> = names.iter().map(claim).collect();
        let mut refused: Vec<_> = claims.iter_mut().filter(|it| it.objection.is_some()).collect();
        refused.stable_sort_by(|a, b| a.identifier.cmp(&b.identifier));
        for claim in refused {
            claim.identifier = self.replace(&claim.identifier);
        }
        claims
    }

    pub fn claim(&mut self, name: &str) -> Claim {
        self.claim_all(&[name]).remove(0)
    }

    fn take(&mut self, name: &str) -> Result<(), Objection> {
        if let Some(objection) = self.language.objection(name) {
            return Err(objection);
        }
        if self.taken.insert(name.to_owned()) { Ok(()) } else { Err(Objection::Taken) }
    }

    /// The first that is free of `name`, `name_`, `name_2` and so on.
    fn replace(&mut self, name: &str) -> String {
        let mut candidate = escaped(name);
        let stem = candidate.trim_end_matches('_').to_owned();
        while self.take(&candidate).is_err() {
            let number = self.numbers.entry(stem.clone()).or_default();
            *number += 1;
            candidate = if *number == 1 { format!("{stem}_") } else { format!("{stem}_{number}") };
        }
        candidate
    }
}
