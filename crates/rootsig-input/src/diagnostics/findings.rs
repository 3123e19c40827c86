//! What is found in one input.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::path::Path;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Fix, Location, Report, Source};
use rootsig_fs::{FileId, Files};
use rootsig_hlsl::Signature;

use super::facts::{Fact, Place, Standing, place};
use crate::analysis::{Analysis, Entry};
use crate::verify::{ShaderReport, ShaderStatus, Suggestion, Usage, Verified};

/// What was found in one input, for a [`DiagnosticStore`](super::DiagnosticStore).
#[derive(Default)]
pub struct Findings {
    pub(crate) files: Files,
    pub(crate) signatures: Vec<CheckedSignature>,
    /// The mistakes that belong to no signature or entry point.
    pub(crate) others: Vec<Finding>,
    /// What verifying its entry points found.
    pub(crate) of_shaders: Vec<Finding>,
    /// The entry points, each as often as it was verified.
    pub(crate) shaders: Vec<ShaderStatus>,
    pub(super) usage: Vec<Usage>,
    pub(super) facts: Vec<(FileId, Fact)>,
    /// The files that were read for it, if it is to be checked again when one changes.
    pub(crate) read: Vec<FileId>,
}

/// One signature, in one variant.
pub(crate) struct CheckedSignature {
    pub key: SignatureKey,
    /// Whether all of its text could be read.
    pub is_whole: bool,
    /// Where its text is spelt, as often as that is used.
    pub literals: Vec<Place>,
    pub findings: Vec<Finding>,
}

/// A signature, wherever it is met.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct SignatureKey {
    pub declared: Place,
    pub standing: Standing,
    /// Its name, if it is a macro.
    pub(super) lone_macro: Option<String>,
}

pub(crate) struct Finding {
    pub report: Report,
    pub(super) mistake: Mistake,
    /// The variant that has it, by its index and name, and how many there are.
    pub(super) variant: Option<((usize, Arc<str>), usize)>,
    /// Where the edits of each of the report's fixes are.
    pub(super) edits: Vec<Vec<Place>>,
    /// The input, and the entry point in it that has this mistake.
    pub(super) user: Option<(Arc<Path>, Place)>,
    pub(super) suggestion: Option<Arc<Suggestion>>,
}

/// What makes two reports the same mistake.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Mistake {
    /// With its message; or at a declaration, with the resource's name.
    At(Place, Code, String),
    /// However many files have it: a missing header, or a signature that many shaders embed.
    Anywhere(Code, String),
}

impl Finding {
    pub fn new(report: Report, files: &Files) -> Self {
        let places =
            |fix: &Fix<Location>| fix.edits.iter().map(|it| place(files, &it.place)).collect();
        Self {
            mistake: Mistake::At(place(files, &report.place), report.code, report.message.clone()),
            edits: report.fixes.iter().map(places).collect(),
            variant: None,
            user: None,
            suggestion: None,
            report,
        }
    }
}

impl Findings {
    /// Reports that belong to no signature.
    pub(crate) fn new(files: &Files, reports: impl IntoIterator<Item = Report>) -> Self {
        let others = reports.into_iter().map(|report| Finding::new(report, files)).collect();
        Self { files: files.clone(), others, ..Self::default() }
    }

    /// The files that were read for it.
    pub fn read(&self) -> &[FileId] {
        &self.read
    }

    pub(crate) fn add_report(&mut self, report: Report) {
        self.others.push(Finding::new(report, &self.files));
    }

    /// Adds those of an input's own reports that are `wanted`.
    pub(crate) fn add_reports_of(&mut self, analysis: &Analysis, wanted: impl Fn(&Report) -> bool) {
        let missing = analysis.unit().map_or(&[][..], |unit| &unit.missing_headers);
        for report in analysis.reports.iter().filter(|it| wanted(it)) {
            let finding = self.others.push_mut(Finding::new(report.clone(), &self.files));
            if let Some(header) = missing.iter().find(|it| it.is_reported_by(report)) {
                let name = header.name.replace('\\', "/").to_lowercase();
                finding.mistake = Mistake::Anywhere(report.code, name);
            }
        }
    }

    /// Adds a signature that is looked at for its own sake.
    pub(crate) fn add_signature(&mut self, entry: &Entry) -> &mut CheckedSignature {
        let standing = match entry.in_hlsl() {
            Some(signature) if signature.is_in_untaken_branch() => Standing::Untaken,
            _ if entry.is_macro() => Standing::LoneMacro,
            _ => Standing::Declared,
        };
        self.add_signature_as(entry, standing)
    }

    /// Adds a signature that a shader gets.
    pub(crate) fn add_used_signature(&mut self, entry: &Entry, user: &Source) {
        let is_embedded = entry.text().is_none() && entry.location().source().path() == user.path();
        let user = (Arc::from(user.path()), (self.files.id(user.path()), None));
        for finding in &mut self.add_signature_as(entry, Standing::Declared).findings {
            if is_embedded {
                finding.mistake =
                    Mistake::Anywhere(finding.report.code, finding.report.message.clone());
                finding.user = Some(user.clone());
            }
        }
    }

    fn add_signature_as(&mut self, entry: &Entry, standing: Standing) -> &mut CheckedSignature {
        let hlsl = entry.in_hlsl().into_iter();
        self.add_parts(hlsl.clone().flat_map(Signature::parts));
        let files = &self.files;
        self.signatures.push_mut(CheckedSignature {
            key: SignatureKey {
                declared: place(files, entry.location()),
                standing,
                lone_macro: entry.name().filter(|_| entry.is_macro()).map(str::to_owned),
            },
            is_whole: entry.is_whole(),
            literals: hlsl.flat_map(Signature::literals).map(|it| place(files, &it)).collect(),
            findings: entry.reports().iter().map(|it| Finding::new(it.clone(), files)).collect(),
        })
    }

    /// Notes the names of macros that are parts of signatures.
    pub(crate) fn add_parts(&mut self, parts: impl IntoIterator<Item = Location>) {
        for part in parts {
            let (file, span) = place(&self.files, &part);
            let name = &part.source().text()[span.unwrap_or_default().range()];
            self.facts.push((file.clone(), Fact::NamedPart(name.to_owned())));
            self.facts.push((file, Fact::Part(span)));
        }
    }

    /// Notes what the conditionals of one variant leave out.
    pub(crate) fn add_left_out(&mut self, analysis: &Analysis) {
        for (source, spans) in analysis.unit().iter().flat_map(|unit| unit.left_out()) {
            let file = self.files.id(source.path());
            self.facts.extend(self.read.contains(&file).then_some((file, Fact::LeftOut(spans))));
        }
    }

    pub(crate) fn add_verified(&mut self, Verified { reports, statuses, usage }: Verified) {
        let user = |it: &ShaderStatus| {
            (Arc::from(it.shader.file.source.path()), place(&self.files, &it.location()))
        };
        let users: Vec<(Arc<Path>, Place)> = statuses.iter().map(user).collect();
        for ShaderReport { report, status, resource, suggestion, .. } in reports {
            let finding = self.of_shaders.push_mut(Finding::new(report, &self.files));
            if let (Mistake::At(_, _, subject), Some(name)) = (&mut finding.mistake, resource) {
                *subject = name;
            }
            finding.user = status.map(|status| users[status].clone());
            finding.suggestion = suggestion;
        }
        self.shaders.extend(statuses);
        self.usage.extend(usage.into_iter().filter(Usage::is_wanted));
    }

    /// Says that all of this was found in the variant that an analysis is of.
    #[must_use]
    pub(crate) fn in_variant_of(mut self, analysis: &Analysis) -> Self {
        let settings = &analysis.settings;
        let index = settings.variants.iter().position(|it| Some(&*it.name) == analysis.variant());
        let variant = index.zip(settings.variant.clone()).map(|it| (it, settings.variants.len()));
        let own = self.signatures.iter_mut().flat_map(|signature| &mut signature.findings);
        own.chain(&mut self.others)
            .chain(&mut self.of_shaders)
            .for_each(|finding| finding.variant.clone_from(&variant));
        self
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.signatures.extend(other.signatures);
        self.others.extend(other.others);
        self.of_shaders.extend(other.of_shaders);
        self.shaders.extend(other.shaders);
        self.usage.extend(other.usage);
        self.facts.extend(other.facts);
        self.read.extend(other.read);
    }

    /// Drops its entry points, and all that was found of them.
    pub(crate) fn forget_shaders(&mut self) {
        self.of_shaders.clear();
        self.shaders.clear();
        self.usage.clear();
    }

    /// Takes out each entry point once, with its worst status in any variant or pipeline.
    pub(crate) fn take_shaders(&mut self) -> Vec<ShaderStatus> {
        let mut distinct: Vec<ShaderStatus> = Vec::new();
        let mut indices = HashMap::new();
        for status in self.shaders.drain(..) {
            let input = status.shader.file.source.path().to_owned();
            let name = status.shader.shader().name.clone();
            match indices.entry((input, name, place(&self.files, &status.location()))) {
                Vacant(vacant) => {
                    vacant.insert(distinct.len());
                    distinct.push(status);
                }
                Occupied(known) if status.status > distinct[*known.get()].status => {
                    distinct[*known.get()] = status
                }
                Occupied(_) => {}
            }
        }
        distinct
    }
}
