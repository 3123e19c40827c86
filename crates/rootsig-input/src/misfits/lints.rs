//! Holds each entry point against its own signature, for `check` and the editor.
//!
//! A false alarm costs more than a miss. So only what is surely used counts, and nothing is said
//! that a program could mend by giving a library another signature.

use std::collections::HashMap;

use rootsig::diagnostic::{Code, Location, Report};
use rootsig::limits::{MAX_DIAGNOSTICS, MAX_DIAGNOSTICS_IN_FILE};
use rootsig::{Options, Registers, RootElement, RootSignature};
use rootsig_hlsl::{Bindings, Entries, EntryPoint, Finder, Kind, Signature, Trace};
use rootsig_shader::{Finding, Scope, Shader, Stage, StateObject, Verifier};

use super::suggest::with_suggestion;
use super::{culprit, point_at, point_at_use};
use crate::settings::Settings;

const CODES: [Code; 8] = [
    Code::Unbound,
    Code::NeedsTable,
    Code::DeniedStage,
    Code::NeedsHeapFlag,
    Code::PipelineFlags,
    Code::TooFewConstants,
    Code::SamplerKind,
    Code::WrongAssociation,
];

/// A signature in HLSL that has no error.
pub(crate) struct Compiled<'a> {
    pub source: &'a Signature,
    pub signature: RootSignature,
}

/// A warning, and the entry point that it is for.
pub(crate) struct Misfit {
    pub report: Report,
    pub entry_point: Option<Location>,
}

/// `file` is what messages call the shader.
pub(crate) fn lints(
    file: &str,
    trace: &Trace,
    mut signatures: Vec<Compiled>,
    settings: &Settings,
    finder: &Finder,
) -> Vec<Misfit> {
    let options = &settings.options;
    signatures.retain(|it| it.source.is_declared());
    if signatures.is_empty() || CODES.iter().all(|&code| options.severity_as_lint(code).is_none()) {
        return Vec::new();
    }
    // Only root constants are compared with a buffer's size.
    let elements = signatures.iter().flat_map(|it| it.signature.elements());
    let constants = elements.filter(|it| matches!(it, RootElement::RootConstants(_)));
    let constants: Vec<Registers> = constants.filter_map(|it| it.registers()).collect();
    let mut bindings = finder.bindings(trace, &settings.preprocessor, Entries::Surely(&constants));
    for (shader, entry_point) in bindings.module.shaders.iter_mut().zip(&mut bindings.entry_points)
    {
        super::drop_unassigned(shader, entry_point);
    }

    let mut linter = Linter { file, options, bindings: &bindings, misfits: Vec::new() };
    linter.attributes(&signatures);
    linter.subobjects(&signatures);
    linter.misfits
}

struct Linter<'a> {
    file: &'a str,
    options: &'a Options,
    bindings: &'a Bindings,
    misfits: Vec<Misfit>,
}

impl<'a> Linter<'a> {
    fn shader(&self, index: usize) -> (&'a Shader, &'a EntryPoint) {
        (&self.bindings.module.shaders[index], &self.bindings.entry_points[index])
    }

    fn attributes(&mut self, signatures: &[Compiled]) {
        let attributes = signatures.iter().filter(|it| it.source.kind() == Kind::Attribute);
        let attributes = only_one_each(attributes.map(|it| (it.source.name(), it)));
        let shaders = self.bindings.module.shaders.iter().enumerate();
        let shaders = only_one_each(shaders.map(|(index, it)| (it.name.as_deref(), index)));
        for index in 0..self.bindings.module.shaders.len() {
            let (shader, entry_point) = self.shader(index);
            let name = shader.name.as_deref();
            // Its local signature would come from elsewhere.
            let has_record = shader.stage.and_then(Stage::record_kind).is_some();
            if let Some(&Some(own)) = attributes.get(&name)
                && entry_point.has_signature
                && shaders[&name].is_some()
                && !has_record
                && self.misfits.len() < MAX_DIAGNOSTICS_IN_FILE
            {
                for finding in Verifier::new(&own.signature).check(self.file, shader) {
                    self.add(finding, Some(index), Some(own));
                }
            }
        }
    }

    fn subobjects(&mut self, signatures: &[Compiled]) {
        let module = &self.bindings.module;
        let Some(library) = &module.library else { return };
        let scope = |it: &Compiled| match it.source.kind() {
            Kind::Global => Some(Scope::Global),
            Kind::Local => Some(Scope::Local),
            _ => None,
        };
        let own: Vec<(&Compiled, Scope)> =
            signatures.iter().filter_map(|it| Some((it, scope(it)?))).collect();
        // Without one of them, an export may seem to get another.
        if own.len() != library.signatures.len() {
            return;
        }
        let mut state = StateObject::new(module);
        for (it, scope) in &own {
            state.declare(it.source.name().unwrap_or_default(), *scope, &it.signature);
        }
        let exports = state.exports();
        let exports: HashMap<&str, _> = exports.iter().map(|it| (it.name, it)).collect();

        for mut finding in state.verify(self.file) {
            let shader = finding.shader.map(|index| self.shader(index));
            let export = shader.and_then(|(it, _)| exports.get(it.name.as_deref()?));
            let has_global = export.is_some_and(|it| it.global.is_some());
            let has_local =
                export.is_some_and(|it| it.local.is_some() || it.record_kind().is_none());
            let is_settled = match finding.diagnostic.code {
                _ if shader.is_some_and(|(_, it)| it.has_signature) => false,
                Code::Unbound => has_global && has_local,
                Code::NeedsHeapFlag | Code::PipelineFlags => has_global,
                // A program chooses between a shader's rival signatures by associating one.
                Code::WrongAssociation => shader.is_none(),
                Code::Overlap | Code::Conflict => {
                    finding.diagnostic.code = Code::WrongAssociation;
                    finding.shader = None;
                    true
                }
                code => CODES.contains(&code),
            };
            if is_settled {
                let signature = finding.signature.map(|number| own[number].0);
                self.add(finding.clone(), finding.shader, signature.or(own.first().map(|it| it.0)));
            }
        }
    }

    fn add(&mut self, finding: Finding, shader: Option<usize>, signature: Option<&Compiled>) {
        let severity = self.options.severity_as_lint(finding.diagnostic.code);
        let Some((severity, signature)) = severity.zip(signature) else { return };
        let shader = shader.map(|index| self.shader(index));
        let diagnostic = match shader {
            Some((shader, _)) if self.misfits.len() < MAX_DIAGNOSTICS => {
                with_suggestion(&finding, shader, signature, self.options)
            }
            _ => finding.diagnostic.clone(),
        };
        let mut report = signature.source.locate(diagnostic.with_severity(severity));
        let entry_point = shader.map(|(_, it)| it);
        if let Some(entry_point) = entry_point {
            report = match culprit(&finding, entry_point) {
                Some(used) => point_at_use(report, used),
                None => point_at(report, &entry_point.location, "the entry point"),
            };
        }
        self.misfits
            .push(Misfit { report, entry_point: entry_point.map(|it| it.location.clone()) });
    }
}

/// Values by name. A name that several have, which overloads and namespaces allow, has `None`.
fn only_one_each<'a, T>(
    named: impl Iterator<Item = (Option<&'a str>, T)>,
) -> HashMap<Option<&'a str>, Option<T>> {
    let mut values = HashMap::new();
    for (name, value) in named {
        values.entry(name).and_modify(|known| *known = None).or_insert(Some(value));
    }
    values
}
