//! The registers that a compiler chooses for resources that ask for none.

use rootsig::sort::StableSort;
use rootsig::{Registers, ResourceKind};
use rootsig_shader::{Assigned, Resource};
use rustc_hash::{FxHashMap, FxHashSet};

use super::index::ItemId;
use super::types::Resolver;

/// How a resource comes by its registers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    /// It has a `register`.
    Given,
    /// It gets the lowest that are free when its turn comes.
    Open(Turn),
    /// Where it goes is unknown, and so is what that leaves for others of its kind.
    Unknown,
}

/// Resources choose in the order of their turns. Those that have the same turn share a block.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Turn {
    pub round: Round,
    pub position: (ItemId, usize),
    /// The registers in its block, unless that is unbounded, and how many of them are before it.
    pub block: Option<u32>,
    pub before: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Round {
    First,
    Declared,
    /// The order within it is not that of the text, so it is known only for one resource.
    Unordered,
    Last,
}

/// What the compiler gives each resource that has an open claim, where that can be told.
/// `declared` has the registers that any declaration asks for, whether or not it is used.
pub(super) fn allocate(
    resolver: Resolver,
    claims: &[(&Resource, Claim)],
    declared: &[Registers],
) -> Vec<Option<Assigned>> {
    let unknown: FxHashSet<ResourceKind> = claims
        .iter()
        .filter(|(_, claim)| *claim == Claim::Unknown)
        .map(|(it, _)| it.kind)
        .collect();
    let mut queues: FxHashMap<(ResourceKind, u32), Vec<(usize, Turn)>> = FxHashMap::default();
    for (index, &(resource, claim)) in claims.iter().enumerate() {
        if let Claim::Open(turn) = claim
            && !unknown.contains(&resource.kind)
        {
            queues.entry((resource.kind, resource.space)).or_default().push((index, turn));
        }
    }

    let reserves = resolver.target.reserves_unused;
    let mut assigned = vec![None; claims.len()];
    for ((kind, space), mut queue) in queues {
        if !resolver.index.charge(claims.len() + declared.len()) {
            break;
        }
        let is_here = |it: &Registers| (it.kind, it.space) == (kind, space);
        let declared = Registers::join(declared.iter().copied().filter(is_here));
        let given = claims.iter().filter_map(|(it, _)| it.registers()).filter(is_here);
        let mut taken = Registers::join(given.chain(declared.iter().copied().filter(|_| reserves)));

        let order = |(_, turn): &(usize, Turn)| (turn.round, turn.position);
        queue.stable_sort_by_key(order);
        let blocks: Vec<_> = queue.chunk_by(|a, b| order(a) == order(b)).collect();
        let unordered = blocks.iter().filter(|it| it[0].1.round == Round::Unordered).count();
        for (place, block) in blocks.into_iter().enumerate() {
            let turn = block[0].1;
            let more = turn.block.map_or(u32::MAX, |count| count - 1);
            let wanted = Registers::new(kind, space, 0, more);
            if turn.round == Round::Unordered && unordered > 1
                || !resolver.index.charge(taken.len())
            {
                break;
            }
            let Some(first) = wanted.lowest_free(taken.iter().copied()) else { break };
            let is_fixed = place == 0
                && (reserves || first == 0)
                && wanted.lowest_free(declared.iter().copied()) == Some(first);
            for &(index, turn) in block {
                assigned[index] =
                    first.checked_add(turn.before).map(|it| Assigned::new(it, is_fixed));
            }
            taken.push(Registers::new(kind, space, first, first.saturating_add(more)));
            taken = Registers::join(taken);
        }
    }
    assigned
}
