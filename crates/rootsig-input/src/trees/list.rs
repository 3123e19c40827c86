//! Lists the signatures in files and folders.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use rootsig::diagnostic::{Location, Report, Severity};
use rootsig::row;
use rootsig::text::table::align;
use rootsig_hlsl::{Kind, MacroNames, Wanted};
use serde::Serialize;

use super::checker::Checker;
use super::members::Member;
use super::parallel::in_parallel;
use crate::checked::{Checked, place};
use crate::entry::Entry;
use crate::origin::Origin;
use crate::survey::Survey;

/// The signatures that were found, each once. It displays as a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// In the order of the inputs.
    pub signatures: Vec<Listed>,
    /// What kept an input from being read.
    pub reports: Vec<Report>,
}

/// A signature that was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed {
    /// As [`Entry::name`](crate::Entry::name).
    pub name: Option<String>,
    /// As [`Entry::kind`](crate::Entry::kind).
    pub kind: String,
    /// Where it begins.
    pub location: Location,
}

impl Listed {
    fn of_macro((name, location): &(String, Location)) -> Self {
        Self { name: Some(name.clone()), kind: Kind::Macro.to_string(), location: location.clone() }
    }
}

/// What one input has.
#[derive(Default)]
struct Contents {
    /// For each variant that has any signature, those that are no macros, and the macros.
    signatures: Vec<(Vec<Listed>, Vec<MacroNames>)>,
    checked: Checked,
    /// For a named input without a signature.
    complaint: Option<Report>,
}

impl Checker {
    /// Finds the signatures of every variant. `progress` is as for [`Self::check`].
    pub fn list(&self, origins: &[Origin], progress: &(dyn Fn(usize, usize) + Sync)) -> Listing {
        let finder = &self.project.finder;
        let (members, reports) = self.project.sources(origins);
        let mut survey = Survey::default();
        survey.add(Checked::of_reports(reports, finder));
        let mut signatures = Vec::new();
        let mut complaints = Vec::new();
        // A header is met through many shaders, and by more than one path.
        let mut seen = HashSet::new();
        // Shaders share lists of macros. Holding a list weakly keeps its address from being used again.
        let mut seen_lists = HashMap::new();
        let take = |_: &Member, contents: Contents| {
            for (declared, mut macros) in contents.signatures {
                macros
                    .retain(|it| seen_lists.insert(Arc::as_ptr(it), Arc::downgrade(it)).is_none());
                let all = declared
                    .into_iter()
                    .chain(macros.iter().flat_map(|it| it.iter()).map(Listed::of_macro));
                signatures.extend(
                    all.filter(|it| seen.insert((place(finder, &it.location), it.name.clone()))),
                );
            }
            complaints.extend(contents.complaint);
            survey.add(contents.checked);
        };
        in_parallel(&members, progress, |member| self.contents(member), take);

        let (_, mut reports) = survey.finish();
        let severity = if signatures.is_empty() { Severity::Error } else { Severity::Note };
        reports.extend(complaints.into_iter().map(|report| report.with_severity(severity)));
        Listing { signatures, reports }
    }

    fn contents(&self, member: &Member) -> Contents {
        let finder = &self.project.finder;
        let mut contents = Contents::default();
        let job = match self.project.job(&member.origin) {
            Ok(job) => job,
            Err(reports) => {
                return Contents { checked: Checked::of_reports(reports, finder), ..contents };
            }
        };
        for (variant, settings) in job.configured.each_variant() {
            let mut document =
                job.input.open(job.name.map_or(Wanted::Listed, Wanted::Named), settings, finder);
            if !member.is_named() && document.is_unrelated() {
                continue;
            }
            let is_chosen = |entry: &&Entry| job.name.is_none() || entry.name() == job.name;
            let is_empty = !document.entries.iter().any(|it| is_chosen(&it))
                && document.macro_names.is_empty();
            if member.is_named() && is_empty && document.reports.is_empty() {
                contents.complaint = document.choose(job.name).err().map(|report| *report);
            }
            document.tolerate_missing_includes(&settings.options);
            contents.checked.merge(document.check_reports(finder), variant.as_ref());
            let chosen = document.entries.iter().filter(is_chosen);
            let declared: Vec<Listed> = chosen
                .map(|entry| Listed {
                    name: entry.name().map(str::to_owned),
                    kind: entry.kind(),
                    location: entry.location().clone(),
                })
                .collect();
            if !declared.is_empty() || !document.macro_names.is_empty() {
                contents.signatures.push((declared, document.macro_names));
            }
        }
        self.judge_through_includers(&job.input.path, &mut contents.checked, usize::MAX);
        contents.complaint.take_if(|_| !contents.signatures.is_empty());
        contents
    }
}

impl Listing {
    /// A JSON list with an object for each signature, without a line end.
    pub fn to_json(&self) -> String {
        let objects: Vec<Object> = self.signatures.iter().map(Object::of).collect();
        serde_json::to_string_pretty(&objects).expect("every key is a string")
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |it: &Listed| row![it.name.as_deref().unwrap_or("-"), it.kind, it.location];
        formatter.write_str(&align("", &self.signatures.iter().map(row).collect::<Vec<_>>()))
    }
}

#[derive(Serialize)]
struct Object<'a> {
    name: Option<&'a str>,
    kind: &'a str,
    file: Cow<'a, str>,
    line: Option<usize>,
    column: Option<usize>,
}

impl<'a> Object<'a> {
    fn of(Listed { name, kind, location }: &'a Listed) -> Self {
        let start = location.positions().map(|(start, _)| start);
        Self {
            name: name.as_deref(),
            kind,
            file: location.source().path().to_string_lossy(),
            line: start.map(|start| start.line),
            column: start.map(|start| start.column),
        }
    }
}
