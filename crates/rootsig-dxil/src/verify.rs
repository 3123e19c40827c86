//! Whether a signature binds all that shaders use.

use std::collections::BTreeSet;

use rootsig::diagnostic::{Code, Diagnostic, Span};
use rootsig::limits::MAX_DIAGNOSTICS;
use rootsig::{Registers, RootElement, RootFlags, RootSignature, Visibility};

use crate::shader::Shader;

/// Registers that the signature binds.
struct Binding {
    registers: Registers,
    visibility: Visibility,
    element: usize,
    /// The root parameter that it is, or is in. `None` for a static sampler.
    parameter: Option<usize>,
}

/// A root parameter, and the stages that have used it so far.
struct Usage {
    element: usize,
    visibility: Visibility,
    users: BTreeSet<Visibility>,
}

/// Holds shaders against one signature. Diagnostics point into the signature's input.
pub struct Verifier<'a> {
    signature: &'a RootSignature,
    /// Sorted by visibility and then by registers.
    bindings: Vec<Binding>,
    parameters: Vec<Usage>,
}

impl<'a> Verifier<'a> {
    /// A verifier that has seen no shader.
    pub fn new(signature: &'a RootSignature) -> Self {
        let (elements, layout) = (signature.elements(), signature.layout());
        let binding = |element: usize, visibility, parameter| {
            Some(Binding {
                registers: elements[element].registers()?,
                visibility,
                element,
                parameter,
            })
        };
        let mut bindings = Vec::new();
        for (index, parameter) in layout.parameters.iter().enumerate() {
            let own = parameter.ranges.iter().map(|range| range.element).chain([parameter.element]);
            bindings.extend(
                own.filter_map(|element| binding(element, parameter.visibility, Some(index))),
            );
        }
        for (index, element) in elements.iter().enumerate() {
            if let RootElement::StaticSampler(sampler) = element {
                bindings.extend(binding(index, sampler.visibility, None));
            }
        }
        bindings.sort_by_key(|binding| (binding.visibility, binding.registers));
        let parameters = layout
            .parameters
            .iter()
            .map(|it| Usage {
                element: it.element,
                visibility: it.visibility,
                users: BTreeSet::new(),
            })
            .collect();
        Self { signature, bindings, parameters }
    }

    /// Every way in which the signature does not fit a shader. Messages call the shader `name`.
    pub fn check(&mut self, name: &str, shader: &Shader) -> Vec<Diagnostic> {
        let subject = format!("the {} shader `{name}`", shader.stage());
        let mut found = self.check_flags(&subject, shader);
        for &(registers, ref resource) in &shader.bindings {
            if found.len() >= MAX_DIAGNOSTICS {
                break;
            }
            // Of an unbounded array, only the first register need be bound.
            let needed = if registers.is_unbounded() {
                Registers::new(registers.kind, registers.space, registers.first, registers.first)
            } else {
                registers
            };
            let uses =
                || format!("{subject} uses {} ({})", with_space(registers), resource.hlsl_type());
            let Some(binding) = [Visibility::ALL, shader.visibility]
                .into_iter()
                .find_map(|it| self.covering(it, needed))
            else {
                found.push(self.miss(&uses(), shader, needed));
                continue;
            };
            let (element, parameter) = (binding.element, binding.parameter);
            if matches!(self.signature.elements()[element], RootElement::RootDescriptor(_))
                && !resource.resource_type.is_bare_buffer()
            {
                let message = format!(
                    "{}, which a root descriptor cannot hold; put it in a `DescriptorTable`",
                    uses()
                );
                let note = "a root SRV or UAV holds a raw or structured buffer without a counter, \
                            or an acceleration structure";
                found.push(
                    Diagnostic::new(Code::NeedsTable, self.span(element), message)
                        .with_caption("a root descriptor")
                        .with_note(note),
                );
            }
            if let Some(parameter) = parameter {
                self.parameters[parameter].users.insert(shader.visibility);
            }
        }
        found
    }

    /// Notes on the parameters that none of the shaders so far has used, or only one stage.
    pub fn notes(&self) -> Vec<Diagnostic> {
        let note = |(index, Usage { element, visibility, users }): (usize, &Usage)| {
            let subject =
                format!("parameter {index} (`{}`)", self.signature.elements()[*element].keyword());
            let (code, message) = match (users.first(), users.len()) {
                (None, _) => {
                    (Code::UnusedParameter, format!("{subject} is used by none of these shaders"))
                }
                (Some(only), 1) if only != visibility => (
                    Code::WideVisibility,
                    format!(
                        "{subject} is used only by the {} stage, \
                         so it could have `visibility = {only}`",
                        only.stage_name()
                    ),
                ),
                _ => return None,
            };
            Some(Diagnostic::new(code, self.span(*element), message))
        };
        self.parameters.iter().enumerate().filter_map(note).take(MAX_DIAGNOSTICS).collect()
    }

    fn span(&self, element: usize) -> Span {
        self.signature.span_of(element).unwrap_or_default()
    }

    fn check_flags(&self, subject: &str, shader: &Shader) -> Vec<Diagnostic> {
        let flags = self.signature.flags();
        let element = self
            .signature
            .elements()
            .iter()
            .position(|element| matches!(element, RootElement::RootFlags(_)));
        let at_flags = |code, message: String| match element {
            Some(index) => {
                Diagnostic::new(code, self.span(index), message).with_caption("the flags")
            }
            None => Diagnostic::new(code, Span::at(0), message).with_caption("in this signature"),
        };
        let add = |flag: RootFlags| match element {
            Some(_) => format!("add `{flag}` to `RootFlags`"),
            None => format!("add `RootFlags({flag})`"),
        };
        let mut found = Vec::new();

        let denial = flags & shader.visibility.deny_flag();
        if !denial.is_empty()
            && let Some(&(registers, _)) = shader.bindings.first()
        {
            found.push(at_flags(
                Code::DeniedStage,
                format!(
                    "{subject} uses {}, but `{denial}` shuts it out; remove the flag",
                    with_space(registers)
                ),
            ));
        }
        let missing = shader.heap_flags - flags;
        if !missing.is_empty() {
            found.push(at_flags(
                Code::NeedsHeapFlag,
                format!("{subject} indexes a descriptor heap; {}", add(missing)),
            ));
        }
        let input_layout = RootFlags::ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT;
        if flags.contains(RootFlags::LOCAL_ROOT_SIGNATURE) {
            found.push(at_flags(
                Code::PipelineFlags,
                format!("{subject} needs a global signature, and this one is local"),
            ));
        } else if shader.reads_vertex_buffers && !flags.contains(input_layout) {
            found.push(at_flags(
                Code::PipelineFlags,
                format!("{subject} reads vertex buffers; {}", add(input_layout)),
            ));
        }
        found
    }

    /// The binding of this visibility that holds all of `needed`.
    fn covering(&self, visibility: Visibility, needed: Registers) -> Option<&Binding> {
        let start =
            |visibility: Visibility, it: Registers| (visibility, it.kind, it.space, it.first);
        let after = self
            .bindings
            .partition_point(|it| start(it.visibility, it.registers) <= start(visibility, needed));
        self.bindings[..after]
            .last()
            .filter(|it| it.visibility == visibility && holds(it.registers, needed))
    }

    /// Explains a miss by the binding that comes nearest.
    fn miss(&self, uses: &str, shader: &Shader, needed: Registers) -> Diagnostic {
        let gap = |bound: Registers| {
            needed.first.saturating_sub(bound.last).max(bound.first.saturating_sub(needed.last))
        };
        let remoteness = |it: &&Binding| {
            let is_unseen = !it.visibility.includes(shader.visibility);
            let is_elsewhere = it.registers.space != needed.space;
            (
                gap(it.registers) > 0,
                is_elsewhere,
                !holds(it.registers, needed),
                gap(it.registers),
                is_unseen,
                it.element,
            )
        };
        let Some(nearest) = self
            .bindings
            .iter()
            .filter(|it| it.registers.kind == needed.kind)
            .min_by_key(remoteness)
        else {
            let message = format!(
                "{uses}, but the signature has no `{}` at all; add one",
                needed.kind.keyword()
            );
            return Diagnostic::new(Code::Unbound, Span::at(0), message)
                .with_caption("in this signature");
        };
        let (bound, stage) = (nearest.registers, nearest.visibility.stage_name());
        let reason = match (gap(bound), bound.space == needed.space) {
            (0, true) if !nearest.visibility.includes(shader.visibility) => {
                format!("only the {stage} stage sees it; widen the visibility")
            }
            (0, true) => format!("no single range holds all of it; widen {bound}"),
            (0, false) => format!("that register is bound in space {} instead", bound.space),
            _ => format!("nothing binds it; the nearest is {}", with_space(bound)),
        };
        let seen_by = if nearest.visibility == Visibility::ALL {
            "all stages".to_owned()
        } else {
            format!("the {stage} stage")
        };
        Diagnostic::new(Code::Unbound, self.span(nearest.element), format!("{uses}, but {reason}"))
            .with_caption(format!("binds {bound} for {seen_by}"))
    }
}

fn holds(bound: Registers, needed: Registers) -> bool {
    (bound.kind, bound.space) == (needed.kind, needed.space)
        && bound.first <= needed.first
        && needed.last <= bound.last
}

/// Registers with their space, even if that is 0.
fn with_space(registers: Registers) -> String {
    format!("{registers}{}", if registers.space == 0 { " in space 0" } else { "" })
}
