//! Each export's signatures and record, and each signature with its resources' names.

use std::collections::HashMap;
use std::fmt;

use rootsig::explain::{Explanation, Picture};
use rootsig::layout::Record;
use rootsig::row;
use rootsig::text::printable;
use rootsig::text::table::align;
use rootsig::{Description, RecordKind};
use serde::Serialize;

use super::export::Export;
use super::signature::Signature;
use crate::library::Scope;
use crate::module::Shader;

/// A state object, explained. It displays as text.
#[derive(Clone, Debug)]
pub struct Overview<'a> {
    /// Each shader and hit group, with its record if it has one.
    exports: Vec<(Export<'a>, Option<Record>)>,
    /// By number.
    signatures: Vec<SignatureOverview<'a>>,
}

#[derive(Clone, Debug)]
struct SignatureOverview<'a> {
    name: &'a str,
    scope: Scope,
    /// With the kind of record that its shaders have.
    description: Description,
    /// The shaders that get it.
    shaders: Vec<&'a Shader>,
}

impl SignatureOverview<'_> {
    /// Its layout, with its shaders' resources at their slots.
    fn explain(&self) -> Explanation<'_> {
        let mut explanation = self.description.explain();
        for shader in &self.shaders {
            shader.name_slots(&mut explanation);
        }
        explanation
    }
}

impl<'a> Overview<'a> {
    pub(super) fn new(exports: Vec<Export<'a>>, signatures: &'a [Signature]) -> Self {
        let unused = |signature: &'a Signature| SignatureOverview {
            name: signature.name(),
            scope: signature.scope,
            description: signature.description.clone(),
            shaders: Vec::new(),
        };
        let mut overviews: Vec<SignatureOverview> = signatures.iter().map(unused).collect();
        for export in &exports {
            for number in export.global.into_iter().chain(export.local) {
                overviews[number].shaders.extend(export.shader);
            }
        }
        for overview in &mut overviews {
            if let Some(kind) = overview.shaders.iter().find_map(|it| it.stage?.record_kind()) {
                overview.description = overview.description.with_record(kind);
            }
        }
        let mut records = HashMap::new();
        let with_record = |export: Export<'a>| {
            let known = records.entry((export.local, export.record_kind()));
            let record = *known.or_insert_with(|| record(&export, signatures));
            (export, record)
        };
        Self { exports: exports.into_iter().map(with_record).collect(), signatures: overviews }
    }
}

fn record(export: &Export, signatures: &[Signature]) -> Option<Record> {
    match (export.record_kind()?, export.local) {
        (kind, Some(number)) => signatures[number].description.with_record(kind).layout().record,
        (RecordKind::RayTracing, None) => Some(Record::IDENTIFIER_ALONE),
        (_, None) => None,
    }
}

impl Overview<'_> {
    /// One JSON object, without a line end.
    pub fn to_json(&self) -> String {
        let document = OverviewObject {
            only: self.only_signature().map(SignatureOverview::explain),
            exports: self
                .exports
                .iter()
                .map(|(it, record)| self.export_object(it, *record))
                .collect(),
            signatures: self.signatures.iter().map(SignatureObject::new).collect(),
        };
        serde_json::to_string_pretty(&document).expect("every key is a string")
    }

    /// A [`Picture`] of the signatures, as an SVG document.
    pub fn to_svg(&self) -> String {
        let mut picture = Picture::default();
        for signature in &self.signatures {
            picture.add(Some(signature.name), &signature.explain());
        }
        picture.to_svg()
    }

    fn only_signature(&self) -> Option<&SignatureOverview<'_>> {
        let (first, rest) = self.signatures.split_first()?;
        rest.iter().all(|other| other.description == first.description).then_some(first)
    }

    fn name_of(&self, signature: Option<usize>) -> Option<&str> {
        signature.map(|number| self.signatures[number].name)
    }

    fn export_object<'a>(
        &'a self,
        export: &Export<'a>,
        record: Option<Record>,
    ) -> ExportObject<'a> {
        ExportObject {
            name: export.name,
            stage: export.stage().map(|stage| stage.name()),
            shaders: export.hit_group.map(|group| group.shaders().collect()),
            global: self.name_of(export.global),
            local: self.name_of(export.local),
            record: record.map(|it| RecordObject { size: it.size, stride: it.stride }),
        }
    }

    fn export_row(&self, export: &Export, record: Option<Record>) -> Vec<String> {
        let kind = match export.hit_group {
            Some(group) => {
                format!("hit group of {}", group.shaders().collect::<Vec<_>>().join(", "))
            }
            None => export.stage().map(|stage| stage.to_string()).unwrap_or_default(),
        };
        let record = record.map(|it| format!("{} bytes, stride {}", it.size, it.stride));
        row![
            export.name,
            kind,
            self.name_of(export.global).unwrap_or("-"),
            self.name_of(export.local).unwrap_or("-"),
            record.as_deref().unwrap_or("-")
        ]
    }
}

impl fmt::Display for Overview<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![row!["Export", "Kind", "Global", "Local", "Record"]];
        rows.extend(self.exports.iter().map(|(export, record)| self.export_row(export, *record)));
        out.write_str(&align("", &rows))?;
        for signature in &self.signatures {
            write!(out, "\n{}: {}", printable(signature.name), signature.explain())?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct OverviewObject<'a> {
    /// Where there is just one signature, the document is that one's explanation too.
    #[serde(flatten)]
    only: Option<Explanation<'a>>,
    exports: Vec<ExportObject<'a>>,
    signatures: Vec<SignatureObject<'a>>,
}

#[derive(Serialize)]
struct ExportObject<'a> {
    name: &'a str,
    stage: Option<&'static str>,
    shaders: Option<Vec<&'a str>>,
    global: Option<&'a str>,
    local: Option<&'a str>,
    record: Option<RecordObject>,
}

#[derive(Serialize)]
struct RecordObject {
    size: u64,
    stride: u64,
}

#[derive(Serialize)]
struct SignatureObject<'a> {
    name: &'a str,
    scope: String,
    #[serde(flatten)]
    explanation: Explanation<'a>,
}

impl<'a> SignatureObject<'a> {
    fn new(signature: &'a SignatureOverview) -> Self {
        Self {
            name: signature.name,
            scope: signature.scope.to_string(),
            explanation: signature.explain(),
        }
    }
}
