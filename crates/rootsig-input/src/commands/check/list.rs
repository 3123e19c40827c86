//! Lists the signatures, or the entry points, in files and folders.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Location, Report, Severity};
use rootsig::row;
use rootsig::sort::StableSort;
use rootsig::text::table::align;
use rootsig_hlsl::{Kind, MacroNames};
use serde::Serialize;

use super::Checker;
use crate::analysis::Entry;
use crate::diagnosed::Fallible;
use crate::diagnostics::{Collector, Findings, place};
use crate::project::{Member, Origin, Progress, Selection, in_parallel};
use crate::verify::ShaderStatus;

/// What was found, each once. It displays as a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing<T> {
    /// In the order of the inputs.
    pub items: Vec<T>,
    /// What kept an input from being read.
    pub reports: Vec<Report>,
}

/// What a listing has.
pub trait Listed: Serialize {
    /// Its cells in a table.
    fn row(&self) -> Vec<String>;
}

/// A signature that was found.
#[derive(Clone, Debug, Serialize)]
pub struct ListedSignature {
    name: Option<String>,
    kind: String,
    #[serde(flatten)]
    place: ListedPlace,
}

/// An entry point that was found, with the signature that it gets.
#[derive(Clone, Debug, Serialize)]
pub struct ListedShader {
    /// The input, although the function may be in one of its headers.
    file: String,
    name: Option<String>,
    stage: Option<String>,
    signature: Option<String>,
    by: Option<String>,
    status: String,
    reasons: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct ListedPlace {
    file: String,
    line: Option<usize>,
    column: Option<usize>,
    #[serde(skip)]
    shown: String,
}

/// What one input has.
#[derive(Default)]
struct Contents {
    /// For each variant that has any signature, those that are no macros, and the macros.
    signatures: Vec<(Vec<Arc<Entry>>, Vec<MacroNames>)>,
    findings: Findings,
    /// For a named input without a signature.
    complaints: Vec<Report>,
}

impl Checker {
    /// Finds the signatures of every variant.
    pub fn list(&self, origins: &[Origin], progress: Progress) -> Listing<ListedSignature> {
        let files = self.project.files();
        let (members, reports) = self.project.sources(origins);
        let mut collector = Collector::new(files, reports);
        let (mut items, mut complaints) = (Vec::new(), Vec::new());
        // A header is met through many shaders, and by more than one path.
        let mut seen = HashSet::new();
        let mut add = |name: Option<&str>, kind: String, location: &Location| {
            let name = name.map(str::to_owned);
            if seen.insert((place(files, location), name.clone())) {
                items.push(ListedSignature { name, kind, place: ListedPlace::of(location) });
            }
        };
        // Shaders share lists of macros. Holding a list weakly keeps its address from being used again.
        let mut seen_lists = HashMap::new();
        let mut index = 0..;
        let take = |member: &Member, contents: Contents| {
            for (declared, mut macros) in contents.signatures {
                macros.retain(|it| {
                    seen_lists.insert(Arc::as_ptr(it).addr(), Arc::downgrade(it)).is_none()
                });
                declared.iter().for_each(|entry| add(entry.name(), entry.kind(), entry.location()));
                for (name, location) in macros.iter().flat_map(|it| it.iter()) {
                    add(Some(name), Kind::Macro.to_string(), location);
                }
            }
            complaints.extend(contents.complaints);
            collector.add(
                index.next().unwrap_or_default(),
                &self.project.id_of(&member.origin),
                contents.findings,
            );
        };
        let failure =
            |errors| Contents { findings: Findings::new(files, errors), ..Contents::default() };
        in_parallel(&members, progress, |it| self.contents(it).unwrap_or_else(failure), take);

        let mut reports = collector.finish().reports;
        let severity = if items.is_empty() { Severity::Error } else { Severity::Note };
        reports.extend(complaints.into_iter().map(|report| report.with_severity(severity)));
        Listing { items, reports }
    }

    /// Finds the entry points, as [`Self::check`] counts them.
    pub fn list_shaders(&self, origins: &[Origin], progress: Progress) -> Listing<ListedShader> {
        let (members, reports) = self.project.sources(origins);
        let mut collector = Collector::new(self.project.files(), reports);
        let mut items = Vec::new();
        self.check_each(&members, progress, |index, input, mut findings| {
            items.extend(findings.take_shaders().iter().map(|it| (index, ListedShader::of(it))));
            // The listing has the reasons, and `check` the mistakes.
            findings.forget_shaders();
            findings.signatures.clear();
            findings.others.retain(|it| it.report.code != Code::NoSignature);
            collector.add(index, input, findings);
        });
        items.stable_sort_by_key(|&(index, _)| index);
        Listing {
            items: items.into_iter().map(|(_, it)| it).collect(),
            reports: collector.finish().reports,
        }
    }

    fn contents(&self, member: &Member) -> Fallible<Contents> {
        let files = self.project.files();
        let opened = self.project.open_keeping(&member.origin, false)?;
        let mut contents = Contents { findings: Findings::new(files, []), ..Contents::default() };
        for Selection { analysis, name, .. } in opened.selections() {
            let (declared, macros) = match (name, analysis.unit()) {
                (Some(name), _) => (analysis.named(name).unwrap_or_default(), Vec::new()),
                (None, unit) => {
                    let macros = unit
                        .map(|unit| unit.macro_names())
                        .transpose()
                        .map_err(|limit| vec![*limit])?;
                    (analysis.declared().to_vec(), macros.unwrap_or_default())
                }
            };
            let is_empty = declared.is_empty() && macros.is_empty();
            if is_empty && !member.is_named() && !analysis.may_mean_a_signature() {
                continue;
            }
            let mut findings = Findings::new(files, []);
            findings.add_reports_of(analysis, |_| true);
            contents.findings.merge(findings.in_variant_of(analysis));
            if !is_empty {
                contents.signatures.push((declared, macros));
            } else if member.is_named() && analysis.reports.is_empty() {
                contents.complaints = analysis.choose(name).err().unwrap_or_default();
            }
        }
        self.check_through_includers(&opened, &mut contents.findings, usize::MAX, &HashSet::new());
        contents.complaints.retain(|_| contents.signatures.is_empty());
        Ok(contents)
    }
}

impl ListedPlace {
    fn of(location: &Location) -> Self {
        let start = location.positions().map(|(start, _)| start);
        Self {
            file: location.source().path().to_string_lossy().into_owned(),
            line: start.map(|start| start.line),
            column: start.map(|start| start.column),
            shown: location.to_string(),
        }
    }
}

impl ListedShader {
    fn of(ShaderStatus { shader, signature, status, reasons, .. }: &ShaderStatus) -> Self {
        Self {
            file: shader.file.name(),
            name: shader.shader().name.clone(),
            stage: shader.shader().stage.map(|stage| stage.to_string()),
            signature: signature.as_ref().map(|it| it.entry.reference()),
            by: signature.as_ref().map(|it| it.reason.to_string()),
            status: status.to_string(),
            reasons: reasons.clone(),
        }
    }
}

impl<T: Listed> Listing<T> {
    /// A JSON list with an object for each item, without a line end.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&self.items).expect("every key is a string")
    }
}

impl<T: Listed> fmt::Display for Listing<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&align("", &self.items.iter().map(T::row).collect::<Vec<_>>()))
    }
}

impl Listed for ListedSignature {
    fn row(&self) -> Vec<String> {
        row![or_dash(&self.name), self.kind, self.place.shown]
    }
}

impl Listed for ListedShader {
    fn row(&self) -> Vec<String> {
        let Self { file, name, stage, signature, by, status, reasons } = self;
        row![
            file,
            or_dash(name),
            or_dash(stage),
            status,
            or_dash(signature),
            or_dash(by),
            reasons.join("; ")
        ]
    }
}

fn or_dash(text: &Option<String>) -> &str {
    text.as_deref().unwrap_or("-")
}
