//! Verifies that each stage of a pipeline reads what the stage before it writes.

use std::sync::Arc;

use rootsig::diagnostic::{Location, Report};
use rootsig::text::quote;
use rootsig_shader::{Mismatch, Stage, VaryingId, link};

use super::Run;
use crate::associate::{Association, ShaderRef};

impl Run<'_> {
    /// What is wrong is reported for the stage that reads.
    pub(super) fn linkage(&mut self, association: &Association) {
        let Some(pipeline) = association.pipeline else { return };
        let reader = ShaderRef { file: Arc::clone(self.file), index: association.shader };
        let Some(writer) = writer(&self.associations.pipelines[pipeline].shaders, &reader) else {
            return;
        };
        if [writer, &reader].into_iter().any(is_in_doubt) {
            return;
        }
        let names = [writer, &reader].map(|it| it.file.name());
        let mut mismatches = link((writer.shader(), &names[0]), (reader.shader(), &names[1]));
        // One report is enough for the rows of an array or a matrix.
        let places = |it: &Mismatch| {
            let both = [declaration(writer, it.output), declaration(&reader, it.input)];
            both.map(|it| it.map(|it| (it.source().path(), it.span())))
        };
        mismatches.dedup_by(|a, b| {
            places(a) == places(b)
                && (a.input.is_some() && reader.file.is_source()
                    || a.output.is_some() && writer.file.is_source())
        });
        for mismatch in mismatches {
            self.report(locate(mismatch, writer, &reader), None);
        }
    }
}

fn writer<'a>(pipeline: &'a [ShaderRef], reader: &ShaderRef) -> Option<&'a ShaderRef> {
    let stages: Vec<Stage> = pipeline.iter().filter_map(|it| it.shader().stage).collect();
    let stage = reader.shader().stage?.fed_by(&stages)?;
    pipeline.iter().find(|it| it.shader().stage == Some(stage))
}

/// Whether a compiler may see other declarations than we do. Its status says why.
fn is_in_doubt(shader: &ShaderRef) -> bool {
    let entry_point = shader.file.entry_points.get(shader.index);
    entry_point.is_some_and(|it| !it.is_sure || it.needs_profile.is_some())
}

/// Points at both declarations, or at the entry point that lacks one.
fn locate(mismatch: Mismatch, writer: &ShaderRef, reader: &ShaderRef) -> Report {
    let Mismatch { diagnostic, input, output, .. } = mismatch;
    let mut report = diagnostic.locate(&reader.file.source);
    if let Some(place) = declaration(reader, input) {
        report.place = place.clone();
        report.caption =
            if input.is_some() { "read here" } else { "this shader does not declare it" }
                .to_owned();
    }
    let Some(place) = declaration(writer, output) else { return report };
    let label = match output.zip(writer.shader().io.as_ref()) {
        Some(((side, index), io)) => {
            format!("{} is written here", quote(&io[side].known[index].label()))
        }
        None => "this shader does not write it".to_owned(),
    };
    report.with_label(place.clone(), label)
}

fn declaration(shader: &ShaderRef, varying: Option<VaryingId>) -> Option<&Location> {
    let entry_point = shader.file.entry_points.get(shader.index)?;
    let declared = varying.and_then(|id| entry_point.io.as_ref()?.location(id));
    Some(declared.unwrap_or(&entry_point.location))
}
