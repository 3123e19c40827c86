//! Suggests the edit to a signature that would make it fit a shader.

use rootsig::diagnostic::{Code, Diagnostic, Edit};
use rootsig::{Options, Registers, ResourceKind, RootElement, RootFlags, Visibility};
use rootsig_shader::{Finding, Resource, Shader, Stage, Verifier};

use super::lints::Compiled;
use super::text::{Element, append, edited};

/// The longest signature for which edits are tried. Each try compiles all of it.
const LONGEST_TEXT: usize = 16 << 10;

/// What an edit does, and the edit.
type Candidate = (String, Edit);

/// The finding's diagnostic, with the first edit that is seen to mend it and to break nothing.
pub(super) fn with_suggestion(
    finding: &Finding,
    shader: &Shader,
    compiled: &Compiled,
    options: &Options,
) -> Diagnostic {
    let text = compiled.source.text();
    let options = compiled.source.options(options);
    let mends = |(_, edit): &Candidate| {
        let Ok(signature) = rootsig::compile(&edited(text, edit), &options) else { return false };
        let remains = |it: &Finding| {
            it.resource == finding.resource
                && (it.resource.is_some() || it.diagnostic.code == finding.diagnostic.code)
        };
        signature.diagnostics().len() <= compiled.signature.diagnostics().len()
            && !Verifier::new(&signature).check("", shader).iter().any(remains)
    };
    let can_be_made =
        |(_, edit): &Candidate| compiled.source.editable_location_of(edit.place).is_some();
    let suggester = Suggester { finding, shader, compiled, text };
    let candidates = if text.len() <= LONGEST_TEXT { suggester.candidates() } else { Vec::new() };
    let diagnostic = finding.diagnostic.clone();
    match candidates.into_iter().filter(can_be_made).find(mends) {
        Some((message, edit)) => diagnostic.with_suggestion(message, [edit]),
        None => diagnostic,
    }
}

struct Suggester<'a> {
    finding: &'a Finding,
    shader: &'a Shader,
    compiled: &'a Compiled<'a>,
    text: &'a str,
}

impl Suggester<'_> {
    /// The likeliest first.
    fn candidates(&self) -> Vec<Candidate> {
        let resource = self.finding.resource.map(|index| &*self.shader.resources[index]);
        let candidates = match (self.finding.diagnostic.code, resource) {
            (Code::Unbound, Some(it)) => vec![self.show_to_all(), self.widen(it), self.bind(it)],
            (Code::NeedsTable, _) => vec![self.put_in_table()],
            (Code::TooFewConstants, Some(it)) => vec![self.add_constants(it)],
            (Code::SamplerKind, _) => vec![self.change_filter()],
            (Code::NeedsHeapFlag, _) => vec![self.add_flags(self.shader.heap_flags)],
            (Code::PipelineFlags, _) => {
                vec![self.add_flags(RootFlags::ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)]
            }
            (Code::DeniedStage, _) => vec![self.admit_stage()],
            _ => Vec::new(),
        };
        candidates.into_iter().flatten().collect()
    }

    fn element(&self, index: usize) -> Option<Element<'_>> {
        Element::at(self.text, self.compiled.signature.span_of(index)?)
    }

    /// The element that the finding points at, and its index.
    fn nearest(&self) -> Option<(usize, RootElement)> {
        let signature = &self.compiled.signature;
        let mut elements = signature.elements().iter().copied().enumerate();
        elements.find(|&(index, _)| signature.span_of(index) == Some(self.finding.diagnostic.place))
    }

    fn set(&self, index: usize, name: &str, value: impl ToString) -> Option<Candidate> {
        let value = value.to_string();
        Some((format!("write `{name} = {value}`"), self.element(index)?.set(name, &value)))
    }

    fn show_to_all(&self) -> Option<Candidate> {
        let (index, _) = self.nearest()?;
        let parameters = self.compiled.signature.layout().parameters;
        let table =
            parameters.iter().find(|it| it.ranges.iter().any(|range| range.element == index));
        self.set(table.map_or(index, |it| it.element), "visibility", Visibility::ALL)
    }

    /// Only a table's last range can grow without moving the descriptors of others.
    fn widen(&self, resource: &Resource) -> Option<Candidate> {
        let (index, element) = self.nearest()?;
        let (bound, needed) = element.registers().zip(resource.registers())?;
        let parameters = self.compiled.signature.layout().parameters;
        parameters
            .iter()
            .find(|it| it.ranges.last().is_some_and(|range| range.element == index))?;
        let adjoins = bound.first <= needed.first && needed.first <= bound.last.saturating_add(1);
        let whole = Registers::new(bound.kind, bound.space, bound.first, needed.last);
        self.set(index, "numDescriptors", adjoins.then(|| descriptors(whole))?)
    }

    fn bind(&self, resource: &Resource) -> Option<Candidate> {
        let needed = resource.registers()?;
        let mut arguments = register(needed);
        let element = match (resource.kind, resource.count) {
            (ResourceKind::Cbv, Some(1)) => format!("CBV({arguments})"),
            (ResourceKind::Sampler, Some(1)) if resource.compares == Some(true) => {
                format!("StaticSampler({arguments}, filter = FILTER_COMPARISON_MIN_MAG_MIP_LINEAR)")
            }
            (ResourceKind::Sampler, Some(1)) => format!("StaticSampler({arguments})"),
            (kind, count) => {
                if count != Some(1) {
                    arguments += &format!(", numDescriptors = {}", descriptors(needed));
                }
                format!("DescriptorTable({}({arguments}))", kind.keyword())
            }
        };
        Some((format!("add `{element}` to the signature"), append(self.text, &element)))
    }

    fn put_in_table(&self) -> Option<Candidate> {
        let (index, RootElement::RootDescriptor(descriptor)) = self.nearest()? else { return None };
        let registers = RootElement::RootDescriptor(descriptor).registers()?;
        let visibility = match descriptor.visibility {
            Visibility::ALL => String::new(),
            one => format!(", visibility = {one}"),
        };
        let table = format!(
            "DescriptorTable({}({}){visibility})",
            registers.kind.keyword(),
            register(registers)
        );
        Some((format!("write `{table}`"), self.element(index)?.replace(table)))
    }

    fn add_constants(&self, resource: &Resource) -> Option<Candidate> {
        self.set(self.nearest()?.0, "num32BitConstants", resource.buffer.bytes?.div_ceil(4))
    }

    fn change_filter(&self) -> Option<Candidate> {
        let (index, RootElement::StaticSampler(sampler)) = self.nearest()? else { return None };
        let filter = sampler.filter;
        self.set(
            index,
            "filter",
            if filter.compares() { filter.plain() } else { filter.comparing() },
        )
    }

    fn flags(&self) -> Option<Element<'_>> {
        let elements = self.compiled.signature.elements();
        self.element(elements.iter().position(|it| matches!(it, RootElement::RootFlags(_)))?)
    }

    fn add_flags(&self, needed: RootFlags) -> Option<Candidate> {
        let missing = needed - self.compiled.signature.flags();
        let edit = match self.flags() {
            Some(flags) if flags.inside().trim() == "0" => {
                flags.replace_inside(missing.to_string())
            }
            Some(flags) => flags.append_inside(format!(" | {missing}")),
            None => append(self.text, &format!("RootFlags({missing})")),
        };
        Some((format!("add `{missing}`"), edit))
    }

    fn admit_stage(&self) -> Option<Candidate> {
        let denial = self.shader.stage.map(Stage::visibility)?.deny_flag().to_string();
        let flags = self.flags()?;
        let all = flags.inside().split('|').map(str::trim);
        let kept: Vec<&str> = all.filter(|flag| !flag.eq_ignore_ascii_case(&denial)).collect();
        let text = if kept.is_empty() { "0".to_owned() } else { kept.join(" | ") };
        Some((format!("remove `{denial}`"), flags.replace_inside(text)))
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

fn descriptors(registers: Registers) -> String {
    match registers.is_unbounded() {
        true => "unbounded".to_owned(),
        false => (registers.last.saturating_sub(registers.first) + 1).to_string(),
    }
}
