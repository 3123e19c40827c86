//! Makes a signature that fits some shaders.

mod needs;
mod tables;

use rootsig::diagnostic::{Code, Diagnostic, Setting, Span};
use rootsig::layout::Layout;
use rootsig::sort::StableSort;
use rootsig::{
    Error, Options, ResourceKind, RootConstants, RootDescriptor, RootElement, RootFlags,
    RootSignature,
};

use crate::module::Shader;
use needs::Need;
use tables::{LargeRanges, Table};

const MAX_COST: usize = Layout::MAX_COST as usize;
const DESCRIPTOR_COST: usize = 2;

/// The most DWORDs in a buffer that becomes root constants, which is a matrix's worth.
const SMALL_BUFFER: u32 = 16;

/// Where buffers may go. By default they get root descriptors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// Whether a constant buffer of up to 64 bytes, with no array in it, becomes root constants.
    pub root_constants: bool,
    /// Whether other buffers stay in tables, whose descriptors have a size.
    pub bounds_checked: bool,
}

/// A signature that fits, and what its user should know.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inferred {
    /// The signature.
    pub signature: RootSignature,
    /// Notes about it as a whole.
    pub notes: Vec<Diagnostic>,
}

/// A global signature that all of the shaders [pass](crate::Verifier) with, within 64 DWORDs.
///
/// Single buffers go in the root while that is affordable, constant buffers first. The rest go in
/// a table for each visibility and heap. It fails only if a shader uses what no signature can
/// bind: a resource in a reserved space, or in no register.
pub fn infer<'a>(
    shaders: impl IntoIterator<Item = &'a Shader>,
    placement: Placement,
    options: &Options,
) -> Result<Inferred, Error> {
    let shaders: Vec<&Shader> = shaders.into_iter().collect();
    let mut needs = needs::of(&shaders)?;
    let is_rooted = |need: &Need| need.fits_root_descriptor(placement.bounds_checked);
    needs.stable_sort_by_key(|need| (!is_rooted(need), need.registers.kind != ResourceKind::Cbv));

    let mut elements: Vec<RootElement> = Vec::new();
    let flags = shaders.iter().map(|shader| root_flags(shader)).collect::<RootFlags>();
    // An empty file would not be taken for a signature.
    if !flags.is_empty() || needs.is_empty() {
        elements.push(flags.into());
    }
    let mut budget = MAX_COST;
    if placement.root_constants {
        let constants = take_constants(&mut needs, is_rooted);
        budget -= constants.iter().map(|it| it.num_constants as usize).sum::<usize>();
        elements.extend(constants.into_iter().map(RootElement::from));
    }
    let (roots, tables) = share_out(&needs, needs.partition_point(is_rooted), budget);
    elements.extend(roots.iter().map(root_descriptor));
    for table in &tables {
        table.push_to(&mut elements);
    }
    let notes = unchecked_bounds(roots).into_iter().collect();
    Ok(Inferred { signature: rootsig::build(elements, options)?, notes })
}

fn root_flags(shader: &Shader) -> RootFlags {
    match shader.reads_vertex_buffers {
        true => shader.heap_flags | RootFlags::ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT,
        false => shader.heap_flags,
    }
}

/// Takes the small buffers out of `needs`, smallest first, while all the rest stay affordable.
fn take_constants(needs: &mut Vec<Need>, is_rooted: impl Fn(&Need) -> bool) -> Vec<RootConstants> {
    let small = |(index, need): (usize, &Need)| {
        Some((need.constants.filter(|&count| count <= SMALL_BUFFER)?, index))
    };
    let mut candidates: Vec<(u32, usize)> = needs.iter().enumerate().filter_map(small).collect();
    candidates.sort_unstable();

    // No other buffer is to lose its root descriptor for the sake of constants.
    let rooted = needs.partition_point(&is_rooted);
    let tables = tables::of(&needs[rooted..], LargeRanges::Apart);
    let mut cost = DESCRIPTOR_COST * rooted + tables.len();
    let mut chosen = Vec::new();
    for (count, index) in candidates {
        let saved = if index < rooted { DESCRIPTOR_COST } else { 0 };
        cost = cost + count as usize - saved;
        if cost > MAX_COST {
            break;
        }
        chosen.push((index, count));
    }

    chosen.sort_unstable();
    let take = |&(index, count): &(usize, u32)| {
        let need = needs.remove(index);
        let mut constants = RootConstants::new(need.registers.first, count);
        constants.space = need.registers.space;
        constants.visibility = need.visibility;
        constants
    };
    let mut constants: Vec<RootConstants> = chosen.iter().rev().map(take).collect();
    constants.reverse();
    constants
}

/// Gives as many of the first `rooted` needs a root descriptor as `budget` allows, and the rest
/// tables.
fn share_out(needs: &[Need], rooted: usize, budget: usize) -> (&[Need], Vec<Table>) {
    for large_ranges in [LargeRanges::Apart, LargeRanges::Shared] {
        for count in (0..=rooted.min(budget / DESCRIPTOR_COST)).rev() {
            let tables = tables::of(&needs[count..], large_ranges);
            if DESCRIPTOR_COST * count + tables.len() <= budget {
                return (&needs[..count], tables);
            }
        }
    }
    // With large ranges sharing, there are at most two tables for each visibility and heap.
    (&[], tables::of(needs, LargeRanges::Shared))
}

fn root_descriptor(need: &Need) -> RootElement {
    let mut descriptor = RootDescriptor::new(need.registers.kind, need.registers.first);
    descriptor.space = need.registers.space;
    descriptor.visibility = need.visibility;
    descriptor.into()
}

fn unchecked_bounds(roots: &[Need]) -> Option<Diagnostic> {
    roots.iter().any(|need| need.has_bounds).then(|| {
        let message = "a root descriptor has no size, so nothing stops a shader from reading or \
                       writing past the end of its buffer; keep buffers in tables";
        Diagnostic::new(Code::UncheckedBounds, Span::WHOLE, message)
            .with_title("root descriptors have no bounds checks")
            .with_remedy(Setting::BoundsChecked, None)
    })
}
