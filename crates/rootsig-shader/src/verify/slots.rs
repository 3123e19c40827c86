//! A signature, arranged for finding what binds a register.

use rootsig::diagnostic::Span;
use rootsig::sort::StableSort;
use rootsig::text::quote;
use rootsig::{Binding, Registers, RootElement, RootFlags, RootSignature, Visibility};

use crate::module::Shader;

/// Registers that one element binds.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub registers: Registers,
    pub visibility: Visibility,
    pub element: RootElement,
    pub span: Span,
    /// The root parameter that it is, or is in. `None` for a static sampler.
    pub parameter: Option<usize>,
}

impl Slot {
    pub fn holds(&self, needed: Registers) -> bool {
        self.touches(needed)
            && self.registers.first <= needed.first
            && needed.last <= self.registers.last
    }

    fn touches(&self, other: Registers) -> bool {
        (self.registers.kind, self.registers.space) == (other.kind, other.space)
            && self.registers.first <= other.last
            && other.first <= self.registers.last
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub keyword: &'static str,
    pub visibility: Visibility,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Slots {
    /// What findings know the signature by.
    pub number: usize,
    /// What messages call it, where there may be others.
    pub name: Option<String>,
    pub flags: RootFlags,
    /// Where `RootFlags` is, if it was written.
    pub flags_span: Option<Span>,
    pub parameters: Vec<Parameter>,
    /// Sorted by visibility and then by registers. Those of one visibility never overlap.
    pub all: Vec<Slot>,
}

impl Slots {
    pub fn new(signature: &RootSignature, number: usize, name: Option<&str>) -> Self {
        let elements = signature.elements();
        let span = |index: usize| signature.span_of(index).unwrap_or_default();
        let slot = |Binding { registers, visibility, element, parameter, .. }| Slot {
            registers,
            visibility,
            element: elements[element],
            span: span(element),
            parameter,
        };
        let mut all: Vec<Slot> = signature.bindings().map(slot).collect();
        all.stable_sort_by_key(|slot| (slot.visibility, slot.registers));

        let parameters = signature.parameters().map(|node| Parameter {
            keyword: node.element.keyword(),
            visibility: node.visibility(),
            span: span(node.index),
        });
        let flags_index = elements.iter().position(|it| matches!(it, RootElement::RootFlags(_)));
        Self {
            number,
            name: name.map(str::to_owned),
            flags: signature.flags(),
            flags_span: flags_index.map(span),
            parameters: parameters.collect(),
            all,
        }
    }

    /// The slot that the shader sees and that holds all of `needed`.
    pub fn holding(&self, shader: &Shader, needed: Registers) -> Option<&Slot> {
        self.touching(shader, needed).find(|slot| slot.holds(needed))
    }

    /// For each visibility that the shader sees, the last slot that has any of `registers`.
    pub fn touching(&self, shader: &Shader, registers: Registers) -> impl Iterator<Item = &Slot> {
        let visibilities = [Visibility::ALL].into_iter().chain(Visibility::stages());
        visibilities.filter(|&it| shader.sees(it)).filter_map(move |visibility| {
            let end = (visibility, registers.kind, registers.space, registers.last);
            let after = self.all.partition_point(|slot| {
                let Registers { kind, space, first, .. } = slot.registers;
                (slot.visibility, kind, space, first) <= end
            });
            let last = self.all[..after].last()?;
            (last.visibility == visibility && last.touches(registers)).then_some(last)
        })
    }

    /// What a message calls the signature.
    pub fn mention(&self) -> String {
        self.name.as_deref().map_or("the signature".to_owned(), quote)
    }

    /// What a message calls one of its parameters, or with none a static sampler.
    pub fn mention_parameter(&self, parameter: Option<usize>) -> String {
        let own = match parameter {
            Some(index) => format!("parameter {index}"),
            None => "the static sampler".to_owned(),
        };
        match &self.name {
            Some(name) => format!("{own} of {}", quote(name)),
            None => own,
        }
    }
}
