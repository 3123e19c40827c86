//! Explains a signature with its shaders' names, or a library with its exports.

use std::fmt;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Report, Severity};
use rootsig::explain::Explanation;
use rootsig_shader::Overview;

use super::load::Loaded;
use super::shaders::{self, binding_errors};
use super::variants::in_every_variant;
use crate::analysis::ShaderFile;
use crate::associate::{Overrides, ShaderRef};
use crate::diagnosed::{Diagnosed, Fallible, Log};
use crate::project::{Opened, Origin, Project, Selection};

/// What an input was found to be, explained. It displays as text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Explained<'a> {
    /// One signature.
    Signature(Explanation<'a>),
    /// A library's exports and signatures.
    Library(Overview<'a>),
}

impl Explained<'_> {
    /// One JSON object, without a line end.
    pub fn to_json(&self) -> String {
        match self {
            Self::Signature(explanation) => explanation.to_json(),
            Self::Library(overview) => overview.to_json(),
        }
    }

    /// A picture, as an SVG document.
    pub fn to_svg(&self) -> String {
        match self {
            Self::Signature(explanation) => explanation.to_svg(),
            Self::Library(overview) => overview.to_svg(),
        }
    }
}

impl fmt::Display for Explained<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signature(explanation) => explanation.fmt(out),
            Self::Library(overview) => overview.fmt(out),
        }
    }
}

type Print<'a> = &'a dyn Fn(Explained<'_>) -> String;

impl Project {
    /// Explains an input, and has `print` make text of that.
    ///
    /// A signature shows the names that `shaders` give its slots, or without any, those of the
    /// shaders that get it. A library in which no signature is chosen shows its exports.
    pub fn explain(
        &self,
        origin: &Origin,
        shaders: &[Origin],
        print: impl Fn(Explained<'_>) -> String,
    ) -> Diagnosed<String> {
        Diagnosed::of(|log| {
            let opened = self.open(origin)?;
            let given =
                log.all(shaders.iter().map(|it| self.open(it).map(Opened::without_entry)))?;
            let inputs: Vec<&Opened> = [&opened].into_iter().chain(&given).collect();
            in_every_variant(&inputs, log, String::eq, |variant, log| {
                let selection = opened.select(variant);
                match library_in(selection).filter(|_| given.is_empty()) {
                    Some(library) => self.explain_library(selection, &library, log, &print),
                    None => {
                        let given: Vec<Selection> =
                            given.iter().map(|it| it.select(variant)).collect();
                        self.explain_signature(selection, &given, log, &print)
                    }
                }
            })
        })
    }

    fn explain_library(
        &self,
        selection: Selection,
        library: &Arc<ShaderFile>,
        log: &mut Log,
        print: Print,
    ) -> Fallible<String> {
        selection.note_sources(log);
        log.reports.extend_from_slice(&library.warnings);
        let associations = self.associate(selection.analysis, library, &Overrides::default());
        log.reports
            .extend(associations.signatures().iter().flat_map(|it| it.entry.reports()).cloned());
        log.require_no_error()?;
        let state = associations.state_object();
        let options = &selection.analysis.settings.options;
        for finding in state.check_associations() {
            let Some(diagnostic) = options.leveled(finding.diagnostic) else { continue };
            log.reports.push(as_warning(match finding.signature {
                Some(number) => associations.members()[number].signature.entry.locate(diagnostic),
                None => diagnostic.locate(&library.source),
            }));
        }
        Ok(print(Explained::Library(state.explain())))
    }

    fn explain_signature(
        &self,
        selection: Selection,
        given: &[Selection],
        log: &mut Log,
        print: Print,
    ) -> Fallible<String> {
        let loaded = Loaded::with(|log| self.signature(selection, log));
        let entry = loaded.entry.clone();
        let mut description = loaded.shown(log)?;
        let entry = entry.ok_or_else(Vec::new)?;
        let mut users = Vec::new();
        for selection in given {
            users.extend(selection.shaders_with_gaps(log)?.iter().flat_map(ShaderRef::all_in));
        }
        if given.is_empty() {
            let around =
                self.associations_around(selection.analysis, std::slice::from_ref(&entry), log);
            users = shaders::users(&around.unwrap_or_default(), &entry, selection.name);
        }
        // What a signature lacks for its own source is for a check to say, which is surer of it.
        if !given.is_empty() || selection.analysis.unit().is_none() {
            log.reports.extend(
                binding_errors(&entry, &users, &[Code::Unbound]).into_iter().map(as_warning),
            );
        }
        if let Some(kind) = self.request.record.or_else(|| ShaderRef::record_kind(&users)) {
            description = description.with_record(kind);
        }
        let mut explanation = description.explain();
        users.iter().for_each(|user| user.shader().name_slots(&mut explanation));
        Ok(print(Explained::Signature(explanation)))
    }
}

/// The library that an input is, if that has signatures and none of them is chosen.
fn library_in(selection: Selection) -> Option<Arc<ShaderFile>> {
    let is_compiled = selection.analysis.unit().is_none();
    if (selection.name.is_some() || !is_compiled) && selection.entry().is_ok() {
        return None;
    }
    let files = selection.shaders().ok()?;
    files.into_iter().find(|file| file.module.library.is_some() && !file.subobjects.is_empty())
}

/// What is wrong does not keep the rest from being shown.
fn as_warning(report: Report) -> Report {
    report.with_severity(Severity::Warning)
}
