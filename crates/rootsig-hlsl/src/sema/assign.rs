//! Completes entry points with what concerns all of their registers together.

use std::sync::Arc;

use rootsig::Registers;
use rootsig::diagnostic::{Code, Diagnostic, Report};
use rootsig::sort::StableSort;
use rootsig::text::quote;
use rootsig_shader::{Assigned, Resource, Shader};
use rustc_hash::FxHashSet;

use super::bindings::EntryPoint;

/// Gives an entry point's resources what was allocated, and a gap to each that got nothing.
pub(super) fn apply(
    shader: &mut Shader,
    entry_point: &mut EntryPoint,
    assigned: impl Iterator<Item = Option<Assigned>>,
) {
    let uses = shader.resources.iter().zip(&entry_point.resources);
    let in_doubt: FxHashSet<_> =
        uses.filter(|(_, used)| !used.is_sure).map(|(it, _)| (it.kind, it.space)).collect();
    let is_explained = !entry_point.gaps.is_empty();
    let uses = shader.resources.iter_mut().zip(&mut entry_point.resources);
    for ((resource, used), assigned) in uses.zip(assigned) {
        if resource.register.is_some() {
            continue;
        }
        let resource = Arc::make_mut(resource);
        resource.assigned = assigned;
        if let Some(Assigned { register, is_fixed, .. }) = assigned {
            used.is_sure &= is_fixed || !in_doubt.contains(&(resource.kind, resource.space));
            let elements = resource.used_registers.iter_mut().flatten();
            elements.for_each(|it| *it = it.saturating_add(register));
            continue;
        }
        resource.used_registers = None;
        if !is_explained {
            let place = used.declaration.as_ref().unwrap_or(&used.mention);
            let message = format!(
                "{} has no `register`, and which one the compiler chooses cannot be told",
                name_of(resource)
            );
            entry_point.gaps.push(Diagnostic::new(Code::NotVerified, place.clone(), message));
        }
    }
}

/// A report for each resource that asks for a register of another. Both are surely used.
pub(super) fn clashes(shader: &Shader, entry_point: &EntryPoint) -> Vec<Report> {
    let mut runs: Vec<(Registers, usize)> = Vec::new();
    for (index, resource) in shader.resources.iter().enumerate() {
        let is_sure = entry_point.resources[index].is_sure && resource.register.is_some();
        let Some(whole) = resource.registers().filter(|_| is_sure) else { continue };
        let one = |number| Registers::new(whole.kind, whole.space, number, number);
        match &resource.used_registers {
            Some(numbers) => runs.extend(numbers.iter().map(|&it| (one(it), index))),
            // A length that is not understood may be as short as one.
            None if whole.is_unbounded() && !entry_point.gaps.is_empty() => {
                runs.push((one(whole.first), index));
            }
            None => runs.push((whole, index)),
        }
    }
    runs.stable_sort();
    let mut reports = Vec::new();
    // Of two that overlap, the one that reaches further stays to be compared with the next.
    runs.dedup_by(|next, kept| {
        let ((ours, _), (theirs, _)) = (*next, *kept);
        let overlaps =
            (ours.kind, ours.space) == (theirs.kind, theirs.space) && ours.first <= theirs.last;
        if overlaps {
            let shared =
                Registers::new(ours.kind, ours.space, ours.first, ours.last.min(theirs.last));
            reports.push(clash(
                shader,
                entry_point,
                shared,
                [kept.1.min(next.1), kept.1.max(next.1)],
            ));
        }
        overlaps && ours.last <= theirs.last
    });
    reports
}

fn clash(shader: &Shader, entry_point: &EntryPoint, shared: Registers, pair: [usize; 2]) -> Report {
    let [earlier, later] = pair.map(|index| name_of(&shader.resources[index]));
    let [first_place, second_place] = pair.map(|index| {
        let used = &entry_point.resources[index];
        used.declaration.as_ref().unwrap_or(&used.mention).clone()
    });
    let message = format!(
        "{later} and {earlier} are both in {shared}, and {} uses both; compilers refuse that, so give one another register",
        quote(shader.name.as_deref().unwrap_or_default())
    );
    Diagnostic::new(Code::SharedRegister, second_place, message)
        .with_label(first_place, format!("{earlier} is declared here"))
}

pub(super) fn name_of(resource: &Resource) -> String {
    quote(resource.name.as_deref().unwrap_or_default())
}
