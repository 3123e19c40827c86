//! The limits of resource binding tiers on what tables hold.

use super::Linter;
use crate::diagnostic::Code;
use crate::model::{ResourceKind, Visibility};
use crate::options::Tier;

/// UAVs are counted across the stages; the rest for each stage.
fn limits(tier: Tier) -> &'static [(ResourceKind, u64)] {
    use ResourceKind::{Cbv, Sampler, Srv, Uav};
    match tier {
        Tier::One => &[(Cbv, 14), (Srv, 128), (Sampler, 16), (Uav, 64)],
        Tier::Two => &[(Cbv, 14), (Uav, 64)],
        Tier::Three => &[],
    }
}

impl Linter<'_, '_> {
    pub(super) fn binding_tier(&mut self) {
        let Some(tier) = self.findings.options.tier else { return };
        for &(kind, limit) in limits(tier) {
            let excess = if kind == ResourceKind::Uav {
                self.last_straw(kind, limit, |_| true).map(|index| (index, "in all"))
            } else {
                let in_stage = |stage| self.last_straw(kind, limit, |table| table.includes(stage));
                Visibility::stages()
                    .filter_map(in_stage)
                    .min()
                    .map(|index| (index, "for one stage"))
            };
            if let Some((index, scope)) = excess {
                let message = format!(
                    "`{}` takes tables past the {limit} {}s {scope} that binding tier {} allows; \
                     bind fewer, or require a higher tier",
                    self.description.elements[index].title(),
                    kind.keyword(),
                    tier as u32,
                );
                self.report(Code::BindingTier, index, message);
            }
        }
    }

    /// The range at which the tables that `counts` chooses first hold over `limit` descriptors.
    fn last_straw(
        &self,
        kind: ResourceKind,
        limit: u64,
        counts: impl Fn(Visibility) -> bool,
    ) -> Option<usize> {
        let tables = self.description.nodes().filter(|node| counts(node.element.visibility()));
        let mut ranges =
            tables.flat_map(|table| table.ranges()).filter(|(_, range, _)| range.kind == kind);
        let mut total = 0;
        ranges.find_map(|(index, range, _)| {
            total += u64::from(range.num_descriptors);
            (total > limit).then_some(index)
        })
    }
}
