//! Chooses the one signature that a command works on.

use rootsig::diagnostic::{Code, Diagnostic, Report, Setting};
use rootsig::text::{listed, nearest, quote};

use crate::document::Document;
use crate::entry::Entry;

/// Candidates that an error points at.
const LABELLED: usize = 4;

impl Document {
    /// The index of the entry called `name`, or else of the only distinct one.
    pub fn choose(&self, name: Option<&str>) -> Result<usize, Box<Report>> {
        match name {
            Some(name) => self.choose_named(name),
            None => self.choose_only(),
        }
    }

    fn choose_only(&self) -> Result<usize, Box<Report>> {
        let (first, rest) = self.entries.split_first().ok_or_else(|| self.no_signature())?;
        // Macros of one text are still different choices.
        if rest.iter().all(|other| !first.is_macro() && first.is_same_as(other)) {
            return Ok(0);
        }
        let count = self.entries.len();
        let message =
            format!("there are {count} root signatures: {}; choose one", self.candidates());
        Err(self.ambiguous(message, self.entries.iter()).with_remedy(Setting::Entry, None).into())
    }

    fn choose_named(&self, name: &str) -> Result<usize, Box<Report>> {
        let has_name = |entry: &Entry| entry.name() == Some(name);
        let index = self.entries.iter().position(has_name).ok_or_else(|| self.unknown(name))?;
        let first = &self.entries[index];
        // A macro is no rival of a function of its name, which it would have renamed.
        let rivals = self.entries.iter().filter(|it| has_name(it) && !it.is_macro());
        if rivals.clone().skip(1).all(|other| first.is_same_as(other)) {
            return Ok(index);
        }
        let message = format!(
            "{} is ambiguous, since {} different root signatures have that name; rename one",
            quote(name),
            rivals.clone().count()
        );
        Err(self.ambiguous(message, rivals).into())
    }

    fn ambiguous<'a>(&self, message: String, rivals: impl Iterator<Item = &'a Entry>) -> Report {
        let report = Diagnostic::new(Code::AmbiguousSignature, self.source.whole(), message);
        let labelled = rivals.take(LABELLED).filter(|it| it.location().positions().is_some());
        labelled.fold(report, |report, it| report.with_label(it.location().clone(), describe(it)))
    }

    fn unknown(&self, name: &str) -> Report {
        if self.entries.is_empty() {
            let mut report = self.no_signature();
            report.message = format!("nothing is named {}: {}", quote(name), report.message);
            return report;
        }
        let mut names: Vec<&str> = self.entries.iter().filter_map(Entry::name).collect();
        names.dedup();
        let advice = match nearest(name, names.iter().map(|&name| (name, name))) {
            Some(meant) => format!("did you mean {}?", quote(meant)),
            None if names.is_empty() && self.entries.len() == 1 => {
                "the input's signature has no name, so give none".to_owned()
            }
            None => format!("the input has {}", self.candidates()),
        };
        let message = format!("no root signature is named {}; {advice}", quote(name));
        Diagnostic::new(Code::NoSignature, self.source.whole(), message)
    }

    fn candidates(&self) -> String {
        listed(self.entries.iter().map(describe))
    }
}

fn describe(entry: &Entry) -> String {
    entry.name().map_or_else(|| format!("one without a name at {}", entry.location()), quote)
}
