//! A signature as its users need to see it: indices, costs, offsets, and what each stage sees.
//!
//! ```
//! let text = "CBV(b0), DescriptorTable(SRV(t0, numDescriptors = 4))";
//! let signature = rootsig::compile(text, &Default::default())?;
//! let mut explanation = signature.explain();
//! let t2 = rootsig::Registers::new(rootsig::ResourceKind::Srv, 0, 2, 2);
//! explanation.name("albedo", t2, rootsig::Visibility::PIXEL);
//! assert_eq!(explanation.layout.cost, 3);
//! assert!(explanation.to_string().contains("offset 2: t2 albedo"));
//! # Ok::<(), rootsig::Error>(())
//! ```

#[cfg(feature = "json")]
mod json;
mod svg;
mod text;
mod words;

use std::collections::{BTreeMap, BTreeSet};

pub use self::svg::Picture;
use crate::layout::Layout;
use crate::model::{Binding, Description, RecordKind, Registers, Visibility};
use crate::sort::StableSort;

/// A signature, explained. It displays as text.
#[derive(Clone, Debug)]
pub struct Explanation<'a> {
    /// The parameters' costs and offsets.
    pub layout: Layout,
    description: &'a Description,
    stages: Vec<StageView>,
    /// Sorted by visibility and then by registers.
    bindings: Vec<Binding>,
    /// By the element that binds them.
    resources: BTreeMap<usize, BTreeSet<Resource>>,
}

/// What one stage sees of a signature.
#[derive(Clone, Debug, PartialEq, Eq)]
struct StageView {
    /// The stage as words, such as `pixel` or `ray tracing`.
    stage: String,
    /// The registers, with neighbours joined; `None` if a root flag denies the stage.
    registers: Option<Vec<Registers>>,
    visibility: Visibility,
}

impl StageView {
    fn sees(&self, visibility: Visibility) -> bool {
        self.registers.is_some() && visibility.includes(self.visibility)
    }
}

/// A shader's resource, at the slot that a signature gives it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Resource {
    registers: Registers,
    name: String,
    /// In a table, the descriptors before it.
    offset: Option<u64>,
}

impl Description {
    /// The signature's layout, and what each stage sees.
    pub fn explain(&self) -> Explanation<'_> {
        let layout = self.layout();
        let mut bindings: Vec<Binding> = self.bindings().collect();
        bindings.stable_sort_by_key(|binding| (binding.visibility, binding.registers));
        let view = |stage: &str, visibility: Visibility| {
            let is_denied = self.flags().intersects(visibility.deny_flag());
            let seen = bindings.iter().filter(|binding| binding.visibility.includes(visibility));
            let registers = Registers::join(seen.map(|binding| binding.registers));
            let registers = (!is_denied).then_some(registers);
            StageView { stage: stage.to_owned(), registers, visibility }
        };
        let stages = match layout.record.map(|record| record.kind) {
            Some(RecordKind::RayTracing) => vec![view("ray tracing", Visibility::ALL)],
            Some(RecordKind::WorkGraph) => vec![view("work graph", Visibility::ALL)],
            None => {
                let graphics = Visibility::stages().map(|stage| view(&stage.stage_name(), stage));
                graphics.chain([view("compute", Visibility::ALL)]).collect()
            }
        };
        Explanation { description: self, layout, stages, bindings, resources: BTreeMap::new() }
    }
}

impl Explanation<'_> {
    /// Shows a resource's name at the slot that `stage` sees its first register in, and says
    /// whether there is one. Compute and ray tracing shaders are [`Visibility::ALL`].
    pub fn name(&mut self, name: &str, registers: Registers, stage: Visibility) -> bool {
        let slot = [Visibility::ALL, stage].into_iter().find_map(|it| self.slot(it, registers));
        let Some(binding) = slot else { return false };
        let offset = binding.offset_of(registers.first);
        let resource = Resource { registers, name: name.to_owned(), offset };
        self.resources.entry(binding.element).or_default().insert(resource);
        true
    }

    /// The resources that have been [named](Self::name) in the element at this index.
    fn resources(&self, element: usize) -> impl Iterator<Item = &Resource> {
        self.resources.get(&element).into_iter().flatten()
    }

    /// The binding of just this visibility that holds the first of `registers`.
    pub fn slot(&self, visibility: Visibility, registers: Registers) -> Option<Binding> {
        let wanted = (visibility, registers.kind, registers.space);
        let bank = |it: &Binding| (it.visibility, it.registers.kind, it.registers.space);
        let after = self
            .bindings
            .partition_point(|it| (bank(it), it.registers.first) <= (wanted, registers.first));
        let binding = self.bindings[..after].last()?;
        (bank(binding) == wanted && registers.first <= binding.registers.last).then_some(*binding)
    }
}
