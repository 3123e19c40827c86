//! Where a signature has each resource.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rootsig::sort::StableSort;
use rootsig::{Binding, Registers, RootFlags, RootSignature, Visibility};

use super::resources::{Declaration, Resources};
use crate::module::Shader;
use crate::resource::Resource;
use crate::stage::Stage;
use crate::verify::{Slot, Slots};

/// A resource, at the argument or the descriptors that bind it.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub name: &'a str,
    pub resource: &'a Resource,
    pub registers: Registers,
    pub visibility: Visibility,
    pub parameter: usize,
    /// In a table, the descriptors before it.
    pub offset: Option<u64>,
}

impl Place<'_> {
    pub fn position(&self) -> (usize, Option<u64>) {
        (self.parameter, self.offset)
    }
}

#[derive(Default)]
pub(super) struct Places<'a> {
    /// In the order of the signature. A name comes twice if shaders disagree about it, or if
    /// stages get it through different parameters.
    pub named: Vec<Place<'a>>,
    /// What shaders use without giving it a register.
    pub unassigned: Vec<&'a Resource>,
    /// The views of buffers in the heap, if the signature lets shaders index that.
    pub from_heap: &'a [Declaration],
    /// Whether a parameter binds a resource whose name was stripped.
    pub has_nameless: bool,
}

impl<'a> Places<'a> {
    pub fn new(signature: &RootSignature, resources: &Resources<'a>) -> Self {
        let finder = SlotFinder::new(signature);
        let mut places = Self::default();
        places.add_used(&finder, resources);
        places.add_unused(&finder, resources);
        if signature.flags().contains(RootFlags::CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED) {
            places.from_heap = &resources.declarations.from_heap;
        }
        places.named.stable_sort_by_key(Place::position);
        places
    }

    fn add_used(&mut self, finder: &SlotFinder, resources: &Resources<'a>) {
        let mut seen = HashSet::new();
        for shader in &resources.shaders {
            for resource in &shader.resources {
                // The shaders of a library share their resources.
                if !seen.insert((Arc::as_ptr(resource), shader.stage.map(Stage::visibility))) {
                    continue;
                }
                // Dead code, which source does not show, must not be able to move an index.
                let may_move = resource.assigned.is_some_and(|it| !it.is_fixed);
                match resource.registers().filter(|_| !may_move) {
                    None => self.unassigned.push(resource),
                    Some(registers) if resource.name.is_some() => {
                        self.named.extend(finder.places(shader, resource, registers));
                    }
                    Some(registers) => {
                        self.has_nameless |= !finder.places(shader, resource, registers).is_empty();
                    }
                }
            }
        }
    }

    fn add_unused(&mut self, finder: &SlotFinder, resources: &Resources<'a>) {
        let used: HashSet<&str> = self.named.iter().map(|place| place.name).collect();
        let mut taken: HashMap<usize, Vec<Registers>> = HashMap::new();
        for place in &self.named {
            taken.entry(place.parameter).or_default().push(place.registers);
        }
        for registers in taken.values_mut() {
            *registers = Registers::join(registers.iter().copied());
            registers.stable_sort();
        }
        let is_free = |place: &Place| {
            let taken = taken.get(&place.parameter).map_or(&[][..], Vec::as_slice);
            !used.contains(place.name) && !overlaps(taken, place.registers)
        };
        let any_stage = Shader::new(None);
        let bound = finder.bindings.values().map(|it| it.registers);
        for resource in resources.declarations.beginning_in(bound).map(|it| &*it.resource) {
            let Some(registers) = resource.registers() else { continue };
            let places = finder.places(&any_stage, resource, registers);
            self.named.extend(places.into_iter().filter(is_free));
        }
    }
}

/// Whether any of `registers` is in `runs`, which are sorted and apart.
fn overlaps(runs: &[Registers], registers: Registers) -> bool {
    let Registers { kind, space, first, last, .. } = registers;
    let after = runs.partition_point(|it| (it.kind, it.space, it.first) <= (kind, space, last));
    runs[..after].last().is_some_and(|it| (it.kind, it.space) == (kind, space) && it.last >= first)
}

struct SlotFinder {
    slots: Slots,
    /// By their parameters and registers.
    bindings: HashMap<(usize, Registers), Binding>,
}

impl SlotFinder {
    fn new(signature: &RootSignature) -> Self {
        let keyed = |it: Binding| Some(((it.parameter?, it.registers), it));
        let bindings = signature.bindings().filter_map(keyed).collect();
        Self { slots: Slots::new(signature, 0, None), bindings }
    }

    /// One for each slot that the shader may see all of the resource in. A static sampler is none.
    fn places<'a>(
        &self,
        shader: &Shader,
        resource: &'a Resource,
        registers: Registers,
    ) -> Vec<Place<'a>> {
        let first =
            Registers::new(registers.kind, registers.space, registers.first, registers.first);
        let place = |slot: &Slot| {
            let parameter = slot.parameter?;
            Some(Place {
                name: resource.name.as_deref().unwrap_or_default(),
                resource,
                registers,
                visibility: slot.visibility,
                parameter,
                offset: self.bindings[&(parameter, slot.registers)].offset_of(registers.first),
            })
        };
        let slots = self.slots.touching(shader, first);
        slots
            .filter(|slot| resource.required().all(|it| slot.holds(it)))
            .filter_map(place)
            .collect()
    }
}
