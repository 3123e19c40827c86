//! One generated file, of any number of signatures.

use std::collections::HashMap;

use rootsig::RootSignature;
use rootsig::diagnostic::{Code, Diagnostic, Location, Report};
use rootsig::text::quote;

use super::identifiers::Language;
use super::names::Names;
use super::prefixes::{Prefix, Prefixes};
use super::resources::Resources;
use super::structs::Structs;
use super::types::Home;
use super::write::{self, Blob, Section};

/// A file of generated code. Equal blobs are stored in it once, and equal structs are one type.
pub struct Header {
    language: Language,
    sections: Vec<Section>,
    /// The prefix under which each blob is stored.
    blobs: HashMap<Vec<u8>, Prefix>,
    prefixes: Prefixes,
    structs: Structs,
}

impl Header {
    /// A file that has no signature yet.
    pub fn new(language: Language) -> Self {
        let (prefixes, structs) = (Prefixes::new(language), Structs::new(language));
        Self { language, sections: Vec::new(), blobs: HashMap::new(), prefixes, structs }
    }

    /// Adds the signature that is at `location`, and says what was renamed, assumed or left out.
    ///
    /// `prefix` may be any text. Without `resources`, there are only the names that registers give.
    pub fn add(
        &mut self,
        prefix: &str,
        signature: &RootSignature,
        location: &Location,
        resources: Option<&Resources>,
    ) -> Vec<Report> {
        let (names, remarks) =
            resources.map(|it| Names::new(&mut self.structs, signature, location, it)).unzip();
        let mut reports = remarks.unwrap_or_default();
        let text = prefix;
        let constants = signature.constants();
        let (prefix, clash) = self.prefixes.claim(text, &constants, names.as_ref(), location);
        let has_identifier = names.is_some() || self.language == Language::Cpp;
        let shown = quote(if has_identifier { &prefix.identifier } else { &prefix.capitals });
        if let Some(mut warning) = clash {
            warning.message += &format!(", so this one's names begin with {shown}");
            reports.push(warning);
        } else if let Some(objection) = prefix.objection.filter(|_| has_identifier) {
            let (text, language, reason) = (quote(text), self.language, objection.reason());
            let message = format!("the prefix {text} is {shown} in {language}, since {reason}");
            reports.push(Diagnostic::new(Code::Renamed, location.clone(), message));
        }

        for name in names.iter().flat_map(|it| &it.structs) {
            let home = &mut self.structs.all[name.index].home;
            if home.identifier.is_empty() {
                let (prefix, identifier) = (prefix.identifier.clone(), name.identifier.clone());
                *home = Home { prefix, identifier };
            }
        }
        let bytes = signature.container();
        let blob = match self.blobs.get(&bytes) {
            Some(owner) => Blob::SameAs(owner.clone()),
            None => {
                self.blobs.insert(bytes.clone(), prefix.clone());
                Blob::Own(bytes)
            }
        };
        self.sections.push(Section { prefix, blob, constants, names });
        reports
    }

    /// Whether it has no signature.
    pub fn is_empty(&self) -> bool {
        self.sections.is_empty()
    }

    /// The file's text.
    pub fn finish(self) -> String {
        match self.language {
            Language::C => write::c::file(&self.sections, &self.structs.all),
            Language::Cpp => write::cpp::file(&self.sections, &self.structs.all),
            Language::Rust => write::rust::file(&self.sections, &self.structs.all),
        }
    }
}
