//! Verifies one shader against the signatures that it gets.

use rootsig::diagnostic::{Code, Diagnostic, Span};
use rootsig::text::{count, quote};
use rootsig::{Registers, RootConstants, RootElement, StaticSampler};

use super::slots::{Slot, Slots};
use super::usage::Usage;
use super::{flags, miss};
use crate::finding::{Finding, Findings};
use crate::module::Shader;
use crate::resource::Resource;

#[derive(Clone, Copy)]
pub(crate) struct Fit<'a> {
    pub file: &'a str,
    pub shader: &'a Shader,
    pub global: Option<&'a Slots>,
    pub local: Option<&'a Slots>,
}

impl Fit<'_> {
    /// Every way in which the signatures do not fit.
    pub fn check(&self, usage: &mut Usage) -> Vec<Finding> {
        let mut findings = Findings::default();
        findings.extend(flags::check(self.file, self.shader, self.global));
        for (index, resource) in self.shader.resources.iter().enumerate() {
            if findings.is_full() {
                break;
            }
            let unassigned = resource.registers().is_none().then(|| self.unassigned(resource));
            let errors =
                resource.required().filter_map(|it| self.binding_error(resource, it, usage));
            let errors = errors.map(|it| with_assumptions(it, resource));
            let own = unassigned.into_iter().chain(errors);
            findings.extend(own.map(|finding| Finding { resource: Some(index), ..finding }));
        }
        findings.into_vec()
    }

    fn signatures(&self) -> impl Iterator<Item = &Slots> + Clone {
        self.global.into_iter().chain(self.local)
    }

    fn unassigned(&self, resource: &Resource) -> Finding {
        let message = format!(
            "{} uses {}, which has no register, so no signature can bind it; \
             declare it with `register`, or compile with `-auto-binding-space`",
            self.shader.subject(self.file),
            resource.mention(None)
        );
        let title = format!("{} has no register", resource.title());
        Finding::new(Diagnostic::new(Code::Unbound, Span::WHOLE, message).with_title(title), None)
    }

    /// How a message about some of a resource's registers begins.
    pub fn uses(&self, resource: &Resource, needed: Registers) -> String {
        let whole = resource.registers().filter(|_| resource.used_registers.is_none());
        let mention = resource.mention(whole.or(Some(needed)));
        format!("{} uses {mention}", self.shader.subject(self.file))
    }

    fn binding_error(
        &self,
        resource: &Resource,
        needed: Registers,
        usage: &mut Usage,
    ) -> Option<Finding> {
        let uses = || self.uses(resource, needed);
        let holder =
            self.signatures().find_map(|slots| Some((slots, slots.holding(self.shader, needed)?)));
        let Some((slots, slot)) = holder else {
            return Some(miss::explain(&uses(), self.shader, resource, needed, self.signatures()));
        };
        if let Some(parameter) = slot.parameter {
            usage.record(slots, parameter, self.shader.stage);
        }
        let mut diagnostic = unsuited(resource, slots, slot)?;
        diagnostic.message.insert_str(0, &uses());
        Some(Finding::new(diagnostic, Some(slots.number)))
    }
}

/// Notes what a finding rests on that the shader's source does not say.
fn with_assumptions(mut finding: Finding, resource: &Resource) -> Finding {
    if resource.assigned.is_some() {
        let note = "it has no `register`, and the compiler takes the lowest that is free";
        finding.diagnostic = finding.diagnostic.with_note(note);
    }
    if resource.buffer.assumes_column_major && finding.diagnostic.code == Code::TooFewConstants {
        let note = "its matrices are taken to be column-major; if the shader is compiled with \
                    `-Zpr`, put that in `compiler-args`";
        finding.diagnostic = finding.diagnostic.with_note(note);
    }
    finding
}

/// Why the slot that has a resource's register is wrong for it, as the end of a sentence.
fn unsuited(resource: &Resource, slots: &Slots, slot: &Slot) -> Option<Diagnostic> {
    let binder = || slots.mention_parameter(slot.parameter);
    match slot.element {
        RootElement::RootDescriptor(_) if !resource.fits_root_descriptor() => {
            let message = format!(
                ", which a root descriptor cannot hold; make {} a `DescriptorTable`",
                binder()
            );
            let note = "a root SRV or UAV holds a raw or structured buffer without a counter, \
                        or an acceleration structure";
            let diagnostic = Diagnostic::new(Code::NeedsTable, slot.span, message)
                .with_title(format!("a root descriptor cannot hold {}", resource.title()));
            Some(diagnostic.with_caption("a root descriptor").with_note(note))
        }
        RootElement::RootConstants(it) => too_few_constants(resource, &it, slot.span, binder)
            .or_else(|| indexed_constants(resource, slot.span, binder)),
        RootElement::StaticSampler(it) => wrong_filter(resource, &it, slot.span, binder),
        _ => None,
    }
}

fn too_few_constants(
    resource: &Resource,
    constants: &RootConstants,
    span: Span,
    binder: impl Fn() -> String,
) -> Option<Diagnostic> {
    let buffer = &resource.buffer;
    let given_bytes = 4 * u64::from(constants.num_constants);
    let bytes = buffer.least_bytes().filter(|&bytes| u64::from(bytes) > given_bytes)?;
    let at_least = if buffer.bytes.is_some() { "" } else { "at least " };
    let consequence = match buffer.first_member_past(given_bytes) {
        Some(member) => format!(", so {} runs past the end", quote(&member.name)),
        None => String::new(),
    };
    let message = format!(
        ", which has {at_least}{bytes} bytes, but {} has {}{consequence}; \
         it needs {at_least}`num32BitConstants = {}`",
        binder(),
        count(constants.num_constants, "constant"),
        bytes.div_ceil(4)
    );
    let diagnostic = Diagnostic::new(Code::TooFewConstants, span, message)
        .with_title(format!("{} does not fit in its root constants", resource.title()));
    Some(diagnostic.with_caption(format!("holds {given_bytes} bytes")))
}

fn indexed_constants(
    resource: &Resource,
    span: Span,
    binder: impl Fn() -> String,
) -> Option<Diagnostic> {
    let array = quote(resource.indexed_array.as_ref()?);
    let message = format!(
        " and gives {array} an index that is no constant, but {} has root constants, which allow \
         only constant indices; use a `CBV`, or `[unroll]` the loop",
        binder()
    );
    let title = format!("{array} is in root constants, so its index must be a constant");
    Some(
        Diagnostic::new(Code::IndexedConstants, span, message)
            .with_title(title)
            .with_caption("root constants"),
    )
}

fn wrong_filter(
    resource: &Resource,
    sampler: &StaticSampler,
    span: Span,
    binder: impl Fn() -> String,
) -> Option<Diagnostic> {
    let filter = sampler.filter;
    let compares = resource.compares.filter(|&compares| compares != filter.compares())?;
    let (behaviour, suitable) = match compares {
        true => ("does not compare", filter.comparing()),
        false => ("compares", filter.plain()),
    };
    let message = format!(", but {} has `{filter}`, which {behaviour}; use `{suitable}`", binder());
    let title = format!("{} gets a sampler that {behaviour}", resource.title());
    Some(
        Diagnostic::new(Code::SamplerKind, span, message).with_title(title).with_caption(behaviour),
    )
}
