//! Suggests the edit to a signature that would make it fit a shader.

use std::sync::Arc;

use rootsig::diagnostic::{Code, Fix, Location};
use rootsig::editor::Analysis;
use rootsig::{
    Binding, Registers, ResourceKind, RootElement, RootFlags, RootSignature, StaticSampler,
    Visibility, format,
};
use rootsig_shader::{Finding, Resource, Shader, Stage, Verifier};

use crate::analysis::Entry;
use crate::associate::ShaderRef;

/// The longest signature for which edits are tried. Each try compiles all of it.
const LONGEST_TEXT: usize = 16 << 10;

/// An edit that is yet to be looked for. That takes long, so it waits until a report is shown.
pub(crate) struct Suggestion {
    finding: Finding,
    shader: ShaderRef,
    entry: Arc<Entry>,
}

impl Suggestion {
    /// `None` unless the signature is in HLSL.
    pub(super) fn new(
        finding: Finding,
        shader: ShaderRef,
        entry: &Arc<Entry>,
    ) -> Option<Arc<Self>> {
        entry.in_hlsl().filter(|it| it.text().len() <= LONGEST_TEXT)?;
        Some(Arc::new(Self { finding, shader, entry: Arc::clone(entry) }))
    }

    /// The first edit that is seen to fix the finding and to break nothing.
    pub fn fix(&self) -> Option<Fix<Location>> {
        let Self { finding, shader, entry } = self;
        let (source, signature, shader) = (entry.in_hlsl()?, entry.signature()?, shader.shader());
        let (text, options) = (source.text(), entry.options());
        let remains = |it: &Finding| {
            it.resource == finding.resource
                && (it.resource.is_some() || it.diagnostic.code == finding.diagnostic.code)
        };
        let works = |fix: &Fix| {
            rootsig::compile(&format::apply(text, &fix.edits), options).is_ok_and(|fixed| {
                fixed.diagnostics().len() <= signature.diagnostics().len()
                    && !Verifier::new(&fixed).check("", shader).iter().any(remains)
            })
        };
        let suggester =
            Suggester { finding, shader, signature, text: Analysis::new(text, options) };
        let mut candidates = suggester.candidates().into_iter();
        let mut diagnostic = finding.diagnostic.clone();
        diagnostic.fixes = vec![candidates.find(|fix| source.can_make_alone(fix) && works(fix))?];
        entry.locate(diagnostic).fixes.pop()
    }
}

struct Suggester<'a> {
    finding: &'a Finding,
    shader: &'a Shader,
    signature: &'a RootSignature,
    text: Analysis<'a>,
}

impl Suggester<'_> {
    /// The likeliest first.
    fn candidates(&self) -> Vec<Fix> {
        let resource = self.finding.resource.map(|index| &*self.shader.resources[index]);
        let candidates = match (self.finding.diagnostic.code, resource) {
            (Code::Unbound, Some(it)) if self.is_nearest_last() => {
                vec![self.show_to_all(), self.widen(it), self.bind(it)]
            }
            // To widen this range would move the descriptors of others.
            (Code::Unbound, Some(it)) => vec![self.show_to_all(), self.bind(it), self.widen(it)],
            (Code::NeedsTable, _) => vec![self.put_in_table()],
            (Code::TooFewConstants, Some(it)) => vec![self.add_constants(it)],
            (Code::SamplerKind, _) => self.change_filter(),
            (Code::NeedsHeapFlag | Code::PipelineFlags, _) => {
                vec![self.set_flags(self.signature.flags() | self.finding.missing_flags)]
            }
            (Code::DeniedStage, _) => vec![self.admit_stage()],
            _ => Vec::new(),
        };
        candidates.into_iter().flatten().collect()
    }

    /// What the finding points at.
    fn nearest(&self) -> Option<(Binding, RootElement)> {
        let place = Some(self.finding.diagnostic.place);
        let mut bindings = self.signature.bindings();
        let binding = bindings.find(|it| self.signature.span_of(it.element) == place)?;
        Some((binding, self.signature.elements()[binding.element]))
    }

    /// Whether no range follows the nearest in its table.
    fn is_nearest_last(&self) -> bool {
        let next = self.nearest().and_then(|(it, _)| self.signature.elements().get(it.element + 1));
        matches!(next, Some(RootElement::DescriptorTable(_)))
    }

    fn show_to_all(&self) -> Option<Fix> {
        let (binding, _) = self.nearest()?;
        // A range's visibility is that of its table, which follows it.
        let node = self.signature.nodes().find(|node| node.index >= binding.element)?;
        let mut element = *node.element;
        match &mut element {
            RootElement::RootConstants(it) => it.visibility = Visibility::ALL,
            RootElement::RootDescriptor(it) => it.visibility = Visibility::ALL,
            RootElement::DescriptorTable(it) => it.visibility = Visibility::ALL,
            RootElement::StaticSampler(it) => it.visibility = Visibility::ALL,
            _ => {}
        }
        self.text.rewrite(node.index, &element)
    }

    fn widen(&self, resource: &Resource) -> Option<Fix> {
        let (binding, RootElement::DescriptorTableClause(mut range)) = self.nearest()? else {
            return None;
        };
        let bound = binding.registers;
        let adjoins =
            |it: &Registers| (bound.first..=bound.last.saturating_add(1)).contains(&it.first);
        let needed = resource.registers().filter(adjoins)?;
        range.num_descriptors = match needed.is_unbounded() {
            true => u32::MAX,
            false => (needed.last - bound.first).saturating_add(1),
        };
        self.text.rewrite(binding.element, &range.into())
    }

    fn bind(&self, resource: &Resource) -> Option<Fix> {
        let register = register(resource.registers()?);
        let keyword = resource.kind.keyword();
        let element = match (resource.kind, resource.count) {
            (ResourceKind::Cbv, Some(1)) => format!("CBV({register})"),
            (ResourceKind::Sampler, Some(1)) if resource.compares == Some(true) => {
                format!("StaticSampler({register}, filter = FILTER_COMPARISON_MIN_MAG_MIP_LINEAR)")
            }
            (ResourceKind::Sampler, Some(1)) => format!("StaticSampler({register})"),
            (_, Some(1)) => format!("DescriptorTable({keyword}({register}))"),
            (_, count) => {
                let count = count.map_or("unbounded".to_owned(), |it| it.to_string());
                format!("DescriptorTable({keyword}({register}, numDescriptors = {count}))")
            }
        };
        Some(self.text.append(&element))
    }

    fn put_in_table(&self) -> Option<Fix> {
        let (Binding { registers, visibility, element, .. }, _) = self.nearest()?;
        let range = format!("{}({})", registers.kind.keyword(), register(registers));
        let table = match visibility {
            Visibility::ALL => format!("DescriptorTable({range})"),
            one => format!("DescriptorTable({range}, visibility = {one})"),
        };
        self.text.replace(element, &table)
    }

    fn add_constants(&self, resource: &Resource) -> Option<Fix> {
        let (binding, RootElement::RootConstants(mut constants)) = self.nearest()? else {
            return None;
        };
        constants.num_constants = resource.buffer.least_bytes()?.div_ceil(4);
        self.text.rewrite(binding.element, &constants.into())
    }

    /// The filter alone, and then with a comparison function that would not suit the new one.
    fn change_filter(&self) -> Vec<Option<Fix>> {
        let Some((binding, RootElement::StaticSampler(mut sampler))) = self.nearest() else {
            return Vec::new();
        };
        let filter = sampler.filter;
        sampler.filter = if filter.compares() { filter.plain() } else { filter.comparing() };
        let mut reset = sampler;
        reset.comparison_func = StaticSampler::new(0).comparison_func;
        [sampler, reset].map(|it| self.text.rewrite(binding.element, &it.into())).into()
    }

    fn admit_stage(&self) -> Option<Fix> {
        let denial = self.shader.stage.map(Stage::visibility)?.deny_flag();
        self.set_flags(self.signature.flags() - denial)
    }

    fn set_flags(&self, flags: RootFlags) -> Option<Fix> {
        let elements = self.signature.elements();
        match elements.iter().position(|it| matches!(it, RootElement::RootFlags(_))) {
            Some(index) => self.text.rewrite(index, &flags.into()),
            None => Some(self.text.append(&format!("RootFlags({flags})"))),
        }
    }
}

/// The first of these registers as an element's arguments.
fn register(registers: Registers) -> String {
    let first = format!("{}{}", registers.kind.letter(), registers.first);
    match registers.space {
        0 => first,
        space => format!("{first}, space = {space}"),
    }
}
