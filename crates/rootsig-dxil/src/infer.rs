//! Makes a signature that fits some shaders.

use std::collections::BTreeMap;

use rootsig::layout::Layout;
use rootsig::{
    DescriptorTable, DescriptorTableClause, Error, Options, Registers, ResourceKind,
    RootDescriptor, RootElement, RootFlags, RootSignature, Visibility,
};

use crate::codes::ResourceType;
use crate::shader::Shader;

/// A range with more descriptors than this indexes a heap, and nothing is appended after it.
const LARGE: u32 = 1 << 16;

/// Registers that must be bound together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Need {
    registers: Registers,
    visibility: Visibility,
    /// `None` if shaders disagree on what the registers hold.
    resource_type: Option<ResourceType>,
}

impl Need {
    fn fits_root_descriptor(&self) -> bool {
        self.registers.first == self.registers.last
            && self.resource_type.is_some_and(ResourceType::is_bare_buffer)
    }
}

/// A signature that all of the shaders pass [verification](crate::Verifier) with, within 64 DWORDs.
///
/// Single buffers get root descriptors while those are affordable, constant buffers first. The
/// rest go in a table for each visibility and heap. It fails only if a shader binds what no
/// signature may, such as a reserved space.
pub fn infer<'a>(
    shaders: impl IntoIterator<Item = &'a Shader>,
    options: &Options,
) -> Result<RootSignature, Error> {
    let (mut flags, mut uses) = (RootFlags::empty(), Vec::new());
    for shader in shaders {
        flags |= shader.heap_flags;
        if shader.reads_vertex_buffers {
            flags |= RootFlags::ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT;
        }
        let need = |&(registers, resource): &(Registers, crate::psv::Resource)| Need {
            registers,
            visibility: shader.visibility,
            resource_type: Some(resource.resource_type),
        };
        uses.extend(shader.bindings.iter().map(need));
    }
    uses.sort();
    uses.dedup();
    let mut needs: Vec<Need> = clusters(&uses).flat_map(reconcile).collect();
    needs.sort_by_key(|need| {
        (!need.fits_root_descriptor(), need.registers.kind != ResourceKind::Cbv)
    });

    let candidates =
        needs.partition_point(Need::fits_root_descriptor).min(Layout::MAX_COST as usize / 2);
    let is_affordable = |(roots, tables): &(usize, Vec<Table>)| {
        2 * roots + tables.len() <= Layout::MAX_COST as usize
    };
    let plan = |roots: usize, shares: bool| (roots, tables(&needs[roots..], shares));
    let mut plans = [false, true]
        .into_iter()
        .flat_map(|shares| (0..=candidates).rev().map(move |roots| (roots, shares)));
    // With large ranges sharing tables there are two for each visibility and heap, which fits.
    let (roots, tables) = plans
        .find_map(|(roots, shares)| Some(plan(roots, shares)).filter(is_affordable))
        .unwrap_or_else(|| plan(0, true));

    let mut elements: Vec<RootElement> = Vec::new();
    if !flags.is_empty() {
        elements.push(flags.into());
    }
    for Need { registers, visibility, .. } in &needs[..roots] {
        let mut descriptor = RootDescriptor::new(registers.kind, registers.first);
        (descriptor.space, descriptor.visibility) = (registers.space, *visibility);
        elements.push(descriptor.into());
    }
    for table in &tables {
        table.push_to(&mut elements);
    }
    // An empty file would not be taken for a signature.
    if elements.is_empty() {
        elements.push(flags.into());
    }
    rootsig::build(elements, options)
}

/// Splits sorted needs into runs that are linked by overlaps.
fn clusters(mut needs: &[Need]) -> impl Iterator<Item = &[Need]> {
    std::iter::from_fn(move || {
        let mut reach = needs.first()?.registers;
        let length = needs.iter().take_while(|Need { registers, .. }| {
            let is_linked = (registers.kind, registers.space) == (reach.kind, reach.space)
                && registers.first <= reach.last;
            reach.last = reach.last.max(registers.last);
            is_linked
        });
        needs.split_off(..length.count())
    })
}

/// Stages that declare the same resource share one binding. Otherwise each gets its own, unless a
/// compute shader is among them, which sees only what all stages see.
fn reconcile(cluster: &[Need]) -> Vec<Need> {
    let is_alike = |need: &Need| {
        (need.registers, need.resource_type) == (cluster[0].registers, cluster[0].resource_type)
    };
    if cluster.iter().all(is_alike) || cluster.iter().any(|need| need.visibility == Visibility::ALL)
    {
        return vec![merge(cluster)];
    }
    let of_stage = |stage: Visibility| {
        let own: Vec<Need> =
            cluster.iter().filter(|need| need.visibility == stage).copied().collect();
        clusters(&own).map(merge).collect::<Vec<Need>>()
    };
    Visibility::stages().flat_map(of_stage).collect()
}

fn merge(cluster: &[Need]) -> Need {
    cluster.iter().fold(cluster[0], |mut merged, need| {
        merged.registers.last = merged.registers.last.max(need.registers.last);
        if merged.visibility != need.visibility {
            merged.visibility = Visibility::ALL;
        }
        if merged.resource_type != need.resource_type {
            merged.resource_type = None;
        }
        merged
    })
}

struct Table {
    visibility: Visibility,
    ranges: Vec<Registers>,
    /// Whether every range begins at the table's start, as views of one bindless heap do.
    is_aliased: bool,
}

/// Large ranges get a table each, or with `shares` one between them.
fn tables(needs: &[Need], shares: bool) -> Vec<Table> {
    let is_large = |registers: Registers| registers.last - registers.first >= LARGE;
    let mut groups: BTreeMap<(bool, bool, Visibility), Vec<Registers>> = BTreeMap::new();
    for &Need { registers, visibility, .. } in needs {
        groups
            .entry((is_large(registers), registers.kind == ResourceKind::Sampler, visibility))
            .or_default()
            .push(registers);
    }
    let tables = groups.into_iter().flat_map(|((is_large, _, visibility), ranges)| {
        let table = |ranges: Vec<Registers>| Table {
            visibility,
            is_aliased: is_large && ranges.len() > 1,
            ranges,
        };
        match (is_large, shares) {
            (false, _) => vec![table(Registers::join(ranges))],
            (true, true) => vec![table(ranges)],
            (true, false) => ranges.into_iter().map(|range| table(vec![range])).collect(),
        }
    });
    tables.collect()
}

impl Table {
    fn push_to(&self, elements: &mut Vec<RootElement>) {
        for registers in &self.ranges {
            let count = if registers.is_unbounded() {
                DescriptorTableClause::UNBOUNDED
            } else {
                registers.last - registers.first + 1
            };
            let mut range = DescriptorTableClause::new(registers.kind, registers.first, count);
            range.space = registers.space;
            if self.is_aliased {
                range.offset = 0;
            }
            elements.push(range.into());
        }
        let mut table = DescriptorTable::new(self.ranges.len() as u32);
        table.visibility = self.visibility;
        elements.push(table.into());
    }
}
