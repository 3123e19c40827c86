//! Keeps the names of different signatures apart.

use std::collections::HashMap;

use rootsig::code::constant_case;
use rootsig::diagnostic::{Code, Diagnostic, Location, Report};
use rootsig::text::quote;
use rootsig::{Constant, RootSignature};

use super::identifiers::{Language, Objection, Scope, spelling};
use super::names::Names;

/// How a signature's names begin.
#[derive(Clone)]
pub(super) struct Prefix {
    /// For what is named after registers.
    pub capitals: String,
    /// For what is named after resources: a namespace, a module, or the start of C's names.
    pub identifier: String,
    /// Why that has a suffix, if it does.
    pub objection: Option<Objection>,
}

impl Prefix {
    fn new(language: Language, text: &str) -> Self {
        let capitals = constant_case(text);
        let has_letters = text.contains(|c: char| c.is_ascii_alphanumeric());
        let identifier = if has_letters { spelling(text) } else { capitals.to_lowercase() };
        let taken: &[&str] = match language {
            Language::C => return Self { capitals, identifier, objection: None },
            Language::Cpp => &["main", "rootsig", "std"],
            Language::Rust => &["core", "std"],
        };
        let claim = Scope::new(language, taken.iter().map(|&it| it.to_owned())).claim(&identifier);
        Self { capitals, identifier: claim.identifier, objection: claim.objection }
    }

    /// All that a signature with this prefix defines at the top of a file.
    fn definitions(
        &self,
        language: Language,
        constants: &[Constant],
        names: Option<&Names>,
    ) -> Vec<String> {
        let by_register = constants.iter().map(|it| format!("{}_{}", self.capitals, it.name));
        match (language, names) {
            (Language::Cpp, _) => vec![self.identifier.clone()],
            (_, None) => by_register.collect(),
            (Language::Rust, Some(_)) => by_register.chain([self.identifier.clone()]).collect(),
            (Language::C, Some(names)) => {
                let structs = names.structs.iter().map(|it| &it.identifier);
                let structs = structs.flat_map(|it| [it.clone(), format!("matches_{it}")]);
                let own = names.flat_constants().chain(structs);
                by_register.chain(own.map(|it| format!("{}_{it}", self.identifier))).collect()
            }
        }
    }
}

/// The names that the signatures of one run have, in one file or in several.
#[doc(hidden)]
pub struct Prefixes {
    language: Language,
    /// The signature that has each name.
    owners: HashMap<String, Location>,
    /// The last number that each prefix was given.
    numbers: HashMap<String, usize>,
}

impl Prefixes {
    /// None yet.
    pub fn new(language: Language) -> Self {
        Self { language, owners: HashMap::new(), numbers: HashMap::new() }
    }

    /// Notes the signature at `location`. The warning is for one that has an earlier one's names.
    pub fn add(
        &mut self,
        prefix: &str,
        signature: &RootSignature,
        location: &Location,
    ) -> Option<Report> {
        self.claim(prefix, &signature.constants(), None, location).1
    }

    /// The same, with the first of `text`, `text_2` and so on whose names are all free.
    pub(super) fn claim(
        &mut self,
        text: &str,
        constants: &[Constant],
        names: Option<&Names>,
        location: &Location,
    ) -> (Prefix, Option<Report>) {
        let mut prefix = Prefix::new(self.language, text);
        let mut warning = None;
        loop {
            let definitions = prefix.definitions(self.language, constants, names);
            let Some((name, owner)) =
                definitions.iter().find_map(|it| self.owners.get_key_value(it))
            else {
                self.owners.extend(definitions.into_iter().map(|it| (it, location.clone())));
                return (prefix, warning);
            };
            warning.get_or_insert_with(|| {
                let path = owner.source().path().display();
                let message = format!("a signature in `{path}` also gets the name {}", quote(name));
                Diagnostic::new(Code::SameNames, location.clone(), message)
            });
            let number = self.numbers.entry(text.to_owned()).or_insert(1);
            *number += 1;
            prefix = Prefix::new(self.language, &format!("{text}_{number}"));
        }
    }
}
