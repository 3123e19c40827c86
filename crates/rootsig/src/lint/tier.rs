//! The limits of resource binding tiers.

use super::Linter;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{ResourceKind, RootFlags, Visibility};
use crate::options::Tier;
use crate::schema::Field;

/// Samplers in the largest heap that shaders can see.
const SAMPLER_HEAP: u64 = 2048;

/// Views in the largest heap below tier 3, where the hardware sets the limit.
const VIEW_HEAP: u64 = 1_000_000;

const HEAP_FLAGS: RootFlags =
    RootFlags::CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED.union(RootFlags::SAMPLER_HEAP_DIRECTLY_INDEXED);

impl Linter<'_, '_> {
    pub(super) fn binding_tier(&mut self) {
        let Some(tier) = self.findings.options.tier else { return };
        let mut has_room = true;
        for kind in ResourceKind::ALL {
            if let Some(limit) = self.limit(tier, kind) {
                has_room &= self.table_limit(tier, kind, limit);
            }
        }
        // On tier 1 too many samplers have been reported by now.
        if has_room || tier != Tier::One {
            self.sampler_heap();
        }
        if tier != Tier::Three {
            if has_room {
                self.view_heap(tier);
            }
            self.heap_flags(tier);
        }
    }

    /// The descriptors that tables may hold: UAVs in all, and the rest for each stage.
    fn limit(&self, tier: Tier, kind: ResourceKind) -> Option<u64> {
        let has_reserved_cbv = self.flags.contains(RootFlags::ALLOW_LOW_TIER_RESERVED_HW_CB_LIMIT);
        match (tier, kind) {
            (Tier::One | Tier::Two, ResourceKind::Cbv) => Some(14 + u64::from(has_reserved_cbv)),
            (Tier::One | Tier::Two, ResourceKind::Uav) => Some(64),
            (Tier::One, ResourceKind::Srv) => Some(128),
            (Tier::One, ResourceKind::Sampler) => Some(16),
            _ => None,
        }
    }

    /// Whether tables keep to a limit. It is reported if they do not.
    fn table_limit(&mut self, tier: Tier, kind: ResourceKind, limit: u64) -> bool {
        let (last_straw, scope) = if kind == ResourceKind::Uav {
            (self.last_straw(kind, limit, |_| true), "in all")
        } else {
            let in_stage = |stage| self.last_straw(kind, limit, |table| table.includes(stage));
            (Visibility::stages().filter_map(in_stage).min(), "for one stage")
        };
        let Some(index) = last_straw else { return true };
        let message = format!(
            "`{}` takes tables past the {limit} {}s {scope} that binding tier {} allows; \
             bind fewer, or require a higher tier",
            self.description.elements[index].title(),
            kind.keyword(),
            tier as u32,
        );
        self.report(Code::BindingTier, index, message);
        false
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

    fn view_heap(&mut self, tier: Tier) {
        let mut ranges = self.description.nodes().flat_map(|table| table.ranges());
        let past_the_end = ranges.find(|&(_, range, offset)| {
            let count = if range.is_unbounded() { 1 } else { range.num_descriptors };
            range.kind != ResourceKind::Sampler
                && offset <= u32::MAX.into()
                && offset + u64::from(count) > VIEW_HEAP
        });
        let Some((index, ..)) = past_the_end else { return };
        let message = format!(
            "`{}` takes its table past the {VIEW_HEAP} descriptors that a heap holds on binding \
             tier {}; lower the offset or the counts",
            self.description.elements[index].title(),
            tier as u32,
        );
        self.report(Code::BindingTier, index, message);
    }

    fn sampler_heap(&mut self) {
        let last_straws = Visibility::stages().filter_map(|stage| self.past_sampler_heap(stage));
        let Some(index) = last_straws.min() else { return };
        let message = format!(
            "`{}` takes a stage's tables past the {SAMPLER_HEAP} samplers that a heap holds; \
             bind fewer",
            self.description.elements[index].title(),
        );
        let diagnostic = Diagnostic::new(Code::BindingTier, self.places.element(index), message);
        self.findings.push(diagnostic);
    }

    /// The range at which a stage's tables first take more than a sampler heap. Ranges that share
    /// offsets count once, and one that is unbounded ends where the heap does.
    fn past_sampler_heap(&self, stage: Visibility) -> Option<usize> {
        let mut in_earlier_tables = 0;
        for table in self.description.nodes().filter(|it| it.element.visibility().includes(stage)) {
            let mut length = 0;
            for (index, range, offset) in table.ranges() {
                // An offset past `u32::MAX` has been reported as an error.
                let is_bounded = !range.is_unbounded() && offset <= u32::MAX.into();
                if range.kind == ResourceKind::Sampler && is_bounded {
                    length = length.max(offset + u64::from(range.num_descriptors));
                    if in_earlier_tables + length > SAMPLER_HEAP {
                        return Some(index);
                    }
                }
            }
            in_earlier_tables += length;
        }
        None
    }

    fn heap_flags(&mut self, tier: Tier) {
        for flag in self.flags & HEAP_FLAGS {
            let message = format!(
                "`{flag}` needs binding tier 3, not {}; \
                 bind through tables, or require that tier",
                tier as u32
            );
            let place = self.places.flag(self.flags_index, Field::RootFlags, flag.bits());
            self.findings.push(Diagnostic::new(Code::BindingTier, place, message));
        }
    }
}
