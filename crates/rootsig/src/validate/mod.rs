//! The rules that every signature must keep, whichever form it came in.
//!
//! A rule is skipped where a field that it reads is in doubt, so that no mistake is reported twice.

mod flags;
mod overlap;
mod table;

pub(crate) use table::broken_tables;

use crate::diagnostic::{Code, Diagnostic};
use crate::findings::Findings;
use crate::model::{
    ComparisonFunc, Description, ResourceKind, RootElement, RootFlags, StaticSampler, Version,
};
use crate::options::{Compat, Context};
use crate::places::Places;
use crate::schema::{Field, Values};

const FIRST_RESERVED_SPACE: u32 = 0xFFFF_FFF0;
const MAX_ANISOTROPY: u32 = 16;
const MIP_LOD_BIASES: std::ops::RangeInclusive<f32> = -16.0..=15.99;

pub(crate) fn validate(
    description: &Description,
    places: &Places,
    has_raw_values: bool,
    findings: &mut Findings,
) {
    let mut validator = Validator { version: description.version, places, findings };
    let mut first_flags = None;
    for (index, element) in description.elements.iter().enumerate() {
        if has_raw_values {
            validator.names(index, element);
        }
        validator.register(index, element);
        match element {
            RootElement::RootFlags(flags) => {
                validator.root_flags(index, *flags, *first_flags.get_or_insert(index))
            }
            RootElement::StaticSampler(sampler) => validator.sampler(index, sampler),
            _ => validator.descriptor_flags(index, element),
        }
        if validator.findings.is_full() {
            return;
        }
    }
    for table in description.nodes().filter(|node| !node.clauses.is_empty()) {
        validator.table(table);
    }
    overlap::check(description, places, findings);
}

struct Validator<'a, 'o> {
    version: Version,
    places: &'a Places,
    findings: &'a mut Findings<'o>,
}

impl Validator<'_, '_> {
    #[cold]
    fn report(&mut self, code: Code, index: usize, field: Field, message: String) {
        self.findings.push(Diagnostic::new(code, self.places.field(index, field), message));
    }

    /// Reports what LLVM refuses and DXC lets through, as `--compat` asks.
    #[cold]
    fn report_dubious(&mut self, mut diagnostic: Diagnostic) {
        if self.findings.options.compat == Compat::Dxc {
            self.findings.unportable(
                &[Code::NotInClang],
                diagnostic.place,
                "this",
                &diagnostic.message,
            );
            diagnostic.code = Code::DubiousInDxc;
        }
        self.findings.push(diagnostic.with_note("DXC accepts this and LLVM refuses it"));
    }

    #[cold]
    fn unknown_values(&mut self, index: usize, element: &RootElement) {
        for &field in element.shape().fields() {
            if !matches!(field.values(), Values::Float) && !element.has_spelling(field) {
                let title = element.title();
                let argument = element.argument(field);
                let message =
                    format!("`{title}` has `{argument}`, which holds a value that has no name");
                self.report(Code::UnknownValue, index, field, message);
            }
        }
    }

    fn names(&mut self, index: usize, element: &RootElement) {
        if !element.has_known_values() {
            self.unknown_values(index, element);
        }
        if matches!(element, RootElement::RootDescriptor(it) if it.kind == ResourceKind::Sampler) {
            let message =
                format!("`{}` cannot be a root descriptor; put it in a table", element.title());
            self.findings.push(Diagnostic::new(
                Code::MisplacedElement,
                self.places.element(index),
                message,
            ));
        }
    }

    fn register(&mut self, index: usize, element: &RootElement) {
        let Some(registers) = element.registers() else { return };
        if registers.space >= FIRST_RESERVED_SPACE {
            let message = format!(
                "`{}` is in a space that the system reserves; use one up to {}",
                element.title(),
                FIRST_RESERVED_SPACE - 1
            );
            self.report(Code::ReservedSpace, index, Field::Space, message);
        }
        // A range of several there is reported with its table.
        let runs_over = matches!(element, RootElement::DescriptorTableClause(range)
            if range.num_descriptors > 1 && !range.is_unbounded());
        if registers.first == u32::MAX && !runs_over {
            let message = format!(
                "`{}` is past the last register; use one up to {}",
                element.title(),
                u32::MAX - 1
            );
            self.report_dubious(Diagnostic::new(
                Code::RegisterOverflow,
                self.places.field(index, Field::Register),
                message,
            ));
        }
    }

    fn root_flags(&mut self, index: usize, flags: RootFlags, first: usize) {
        if index != first {
            let message = "`RootFlags` appears twice; join the flags in one, with `|`";
            let diagnostic =
                Diagnostic::new(Code::RepeatedRootFlags, self.places.element(index), message);
            self.findings.push(
                diagnostic
                    .with_caption("the second `RootFlags`")
                    .with_label(self.places.element(first), "the first"),
            );
        }
        if flags.contains(RootFlags::LOCAL_ROOT_SIGNATURE) {
            self.local_flag(index);
        }
    }

    fn local_flag(&mut self, index: usize) {
        const ADVICE: &str = "remove it, or declare a `LocalRootSignature`";
        let local = RootFlags::LOCAL_ROOT_SIGNATURE;
        let place = self.places.flag(index, Field::RootFlags, local.bits());
        match self.findings.options.context {
            Context::Global => {
                let message = format!("a `GlobalRootSignature` cannot have `{local}`; {ADVICE}");
                self.findings.push(Diagnostic::new(Code::LocalInGlobal, place, message));
            }
            Context::Attribute => {
                let message = format!("DXC refuses `{local}` in an attribute; {ADVICE}");
                self.findings.push(Diagnostic::new(Code::NotInDxc, place, message));
            }
            Context::Bare | Context::Hlsl | Context::Local => {}
        }
    }

    fn sampler(&mut self, index: usize, sampler: &StaticSampler) {
        let element = RootElement::from(*sampler);
        let mut refuse = |code: Code, field: Field, rule: &str| {
            let message =
                format!("`{}` has `{}`; {rule}", element.title(), element.argument(field));
            self.findings.push(Diagnostic::new(code, self.places.field(index, field), message));
        };
        if sampler.max_anisotropy > MAX_ANISOTROPY {
            refuse(
                Code::OutOfRange,
                Field::MaxAnisotropy,
                &format!("the most is {MAX_ANISOTROPY}"),
            );
        }
        if !MIP_LOD_BIASES.contains(&sampler.mip_lod_bias) {
            let (least, most) = MIP_LOD_BIASES.into_inner();
            refuse(
                Code::OutOfRange,
                Field::MipLodBias,
                &format!("it must be from {least} to {most}"),
            );
        }
        for (field, lod) in [(Field::MinLod, sampler.min_lod), (Field::MaxLod, sampler.max_lod)] {
            if lod.is_nan() {
                refuse(Code::OutOfRange, field, "it must be a number");
            }
        }
        if sampler.filter.compares() && sampler.comparison_func == ComparisonFunc::NONE {
            refuse(
                Code::Conflict,
                Field::ComparisonFunc,
                "its comparison filter needs a function such as `COMPARISON_LESS_EQUAL`",
            );
        }
        if !sampler.flags.is_empty() && self.version < Field::SamplerFlags.since() {
            let rule = format!(
                "version {} has no sampler flags, so target 1.2 or remove them",
                self.version
            );
            refuse(Code::NeedsVersion, Field::SamplerFlags, &rule);
        }
    }
}
