//! Follows each use of a counter back, through parameters and copies, to the buffer that has it.

use rustc_hash::FxHashSet;

use super::{Search, heap_named};
use crate::ast::{Flow, Form, Origin, Sink, Storage};
use crate::sema::index::ItemId;

/// A flow in code that can run.
#[derive(Clone, Copy)]
pub(super) struct LiveFlow<'a> {
    pub flow: &'a Flow,
    pub user: ItemId,
}

impl Search<'_> {
    pub(super) fn trace_counters(&mut self) {
        let uses: Vec<_> =
            self.flows.iter().filter(|it| it.flow.to == Sink::Counter).copied().collect();
        for live in uses {
            if !self.trace_counter(live) {
                self.reach.untraced_counters.push(self.index.place(live.user, live.flow.spot));
            }
        }
    }

    /// Says whether it leads to a global or into a heap.
    fn trace_counter(&mut self, live: LiveFlow) -> bool {
        let index = self.index;
        let routes = &self.reach.routes;
        let step = |LiveFlow { flow, user }, is_sure: bool| {
            Some((flow.from?, user, is_sure && flow.is_sure && routes[&user].is_sure))
        };
        let mut pending = Vec::from_iter(step(live, true));
        let mut seen = FxHashSet::default();
        let mut is_traced = false;
        while let Some(next @ (origin, user, is_sure)) = pending.pop() {
            match origin {
                _ if !seen.insert(next) => {}
                Origin::Parameter(position) => {
                    let sink = Sink::Argument(index.item(user).symbol, position);
                    let flows = self.flows.iter().take_while(|_| index.charge(1));
                    pending.extend(
                        flows.filter(|it| it.flow.to == sink).filter_map(|&it| step(it, is_sure)),
                    );
                }
                Origin::Variable(name) => {
                    is_traced |= heap_named(name.symbol).is_some();
                    let Some(id) = index.find_variable(name, user) else { continue };
                    let Some(variable) = index.item(id).variable() else { continue };
                    if let Storage::Uniform | Storage::InBuffer(_) = variable.storage {
                        is_traced = true;
                        *self.reach.counted.entry(id).or_default() |= is_sure;
                    } else {
                        let copied =
                            variable.mentions.all.iter().filter(|it| it.form == Form::Bare);
                        pending.extend(copied.map(|it| (Origin::Variable(it.name), id, is_sure)));
                    }
                }
            }
        }
        is_traced
    }
}
