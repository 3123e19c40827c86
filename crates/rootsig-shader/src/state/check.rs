//! The rules of a state object.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};

use rootsig::diagnostic::{Code, Diagnostic, Span};
use rootsig::limits::{MAX_DIAGNOSTICS, MAX_STATIC_SAMPLERS};
use rootsig::text::quote;
use rootsig::{RootElement, RootFlags};

use super::claims::{Claim, Claims};
use super::signature::Signature;
use crate::finding::{Finding, Findings};
use crate::library::{HitGroup, Scope};
use crate::module::{Module, Shader};
use crate::resource::with_space;
use crate::verify::{Fit, Slot, Slots, Usage};

const SCOPES: [Scope; 2] = [Scope::Global, Scope::Local];

pub(super) fn associations(
    module: &Module,
    signatures: &[Signature],
    claims: &Claims,
) -> Vec<Finding> {
    let mut findings: Vec<Finding> = signatures.iter().filter_map(wrong_scope).collect();
    let mut reported = HashSet::new();
    for scope in SCOPES {
        for (index, shader) in module.entry_points() {
            if let Some(claim) = claims.on_shader(shader, scope)
                && let Some(rival) = claim.rival
                && reported.insert((claim.signature, rival))
            {
                let finding =
                    conflict(shader, claim, &signatures[claim.signature], &signatures[rival]);
                findings.push(Finding { shader: Some(index), ..finding });
            }
        }
        let groups = module.hit_groups();
        findings.extend(groups.filter_map(|it| divided_group(it, scope, signatures, claims)));
    }
    findings.truncate(MAX_DIAGNOSTICS);
    findings
}

fn wrong_scope(signature: &Signature) -> Option<Finding> {
    let slots = &signature.slots;
    let problem = match (signature.scope, slots.flags.contains(RootFlags::LOCAL_ROOT_SIGNATURE)) {
        (Scope::Global, true) => "it has `LOCAL_ROOT_SIGNATURE`",
        (Scope::Local, false) => "it lacks `RootFlags(LOCAL_ROOT_SIGNATURE)`",
        _ => return None,
    };
    let message =
        format!("{} is given as a {} signature, but {problem}", slots.mention(), signature.scope);
    let place = slots.flags_span.unwrap_or(Span::at(0));
    Some(Finding::new(Diagnostic::new(Code::WrongAssociation, place, message), Some(slots.number)))
}

fn conflict(shader: &Shader, claim: Claim, first: &Signature, rival: &Signature) -> Finding {
    let how = match claim.is_default() {
        true => "by default; associate all but one of them with exports by name",
        false => "by name, its own or a hit group's; remove an association",
    };
    let message = format!(
        "the {} gets two different {} signatures, {} and {}, {how}",
        shader.title(),
        first.scope,
        first.slots.mention(),
        rival.slots.mention()
    );
    let diagnostic = Diagnostic::new(Code::WrongAssociation, Span::at(0), message)
        .with_title(format!("the {} gets two {} signatures", shader.title(), first.scope));
    Finding::new(diagnostic, Some(rival.slots.number))
}

fn divided_group(
    group: &HitGroup,
    scope: Scope,
    signatures: &[Signature],
    claims: &Claims,
) -> Option<Finding> {
    let mut parts = group.shaders().filter_map(|name| {
        let claim = claims.on_name(name, scope).filter(|claim| claim.rival.is_none())?;
        Some((name, &signatures[claim.signature]))
    });
    let (first_name, first) = parts.next()?;
    let (other_name, other) = parts.find(|(_, it)| it.definition != first.definition)?;
    let message = format!(
        "the shaders of the hit group {} must share a {scope} signature, \
         but {} gets {} and {} gets {}",
        quote(&group.name),
        quote(first_name),
        first.slots.mention(),
        quote(other_name),
        other.slots.mention()
    );
    Some(Finding::new(Diagnostic::new(Code::WrongAssociation, Span::WHOLE, message), None))
}

/// What is wrong between the shaders and their signatures, and notes on unused parameters.
pub(super) fn shaders(
    file: &str,
    module: &Module,
    signatures: &[Signature],
    claims: &Claims,
) -> (Vec<Finding>, Vec<Finding>) {
    let mut findings = Findings::default();
    let mut usage = Usage::default();
    let mut pairs = BTreeSet::new();
    for (index, shader) in module.entry_points() {
        let claims = SCOPES.map(|scope| claims.on_shader(shader, scope));
        // With signatures in conflict, which one to verify the shader against is unknown.
        if claims.iter().flatten().any(|claim| claim.rival.is_some()) {
            continue;
        }
        let numbers = claims.map(|claim| claim.map(|it| it.signature));
        let [global, local] = numbers.map(|number| number.map(|it| &signatures[it].slots));
        let fit = Fit { file, shader, global, local };
        let overlaps = if pairs.insert(numbers) { overlaps(fit) } else { Vec::new() };
        for mut finding in overlaps.into_iter().chain(fit.check(&mut usage)) {
            point_at_binder(&mut finding, fit, signatures);
            findings.extend([Finding { shader: Some(index), ..finding }]);
        }
        if findings.is_full() {
            break;
        }
    }

    let in_use: BTreeSet<usize> = pairs.into_iter().flatten().flatten().collect();
    let in_use: Vec<&Signature> = in_use.into_iter().map(|number| &signatures[number]).collect();
    findings.extend(static_samplers(&in_use));
    let notes = in_use.iter().flat_map(|Signature { slots, .. }| {
        usage.notes(slots).into_iter().map(|note| Finding::new(note, Some(slots.number)))
    });
    (findings.into_vec(), notes.take(MAX_DIAGNOSTICS).collect())
}

/// Registers that both the global and the local signature bind.
fn overlaps(fit: Fit) -> Vec<Finding> {
    let Some((global, local)) = fit.global.zip(fit.local) else { return Vec::new() };
    let overlap = |slot: &Slot| {
        let other = global.touching(fit.shader, slot.registers).next()?;
        let message = format!(
            "{} gets {} from {}, which is local, and {} from {}, which is global; \
             move one to another register or space",
            fit.shader.subject(fit.file),
            with_space(slot.registers),
            local.mention_parameter(slot.parameter),
            with_space(other.registers),
            global.mention_parameter(other.parameter)
        );
        Some(Finding::new(Diagnostic::new(Code::Overlap, slot.span, message), Some(local.number)))
    };
    let seen = local.all.iter().filter(|slot| fit.shader.sees(slot.visibility));
    seen.filter_map(overlap).take(MAX_DIAGNOSTICS).collect()
}

/// Explains a miss by a signature that would bind the resource, if there is one.
fn point_at_binder(finding: &mut Finding, fit: Fit, signatures: &[Signature]) {
    let index = finding.resource.filter(|_| finding.diagnostic.code == Code::Unbound);
    let Some(resource) = index.map(|index| &fit.shader.resources[index]) else { return };
    let Some(needed) = resource.required().next() else { return };
    let found = signatures.iter().find_map(|it| Some((it, it.slots.holding(fit.shader, needed)?)));
    let Some((binder, slot)) = found else { return };
    let name = binder.slots.mention();
    let scope = binder.scope;
    match if scope == Scope::Global { fit.global } else { fit.local } {
        Some(own) if own.number == binder.slots.number => {}
        Some(own) => {
            let note =
                format!("{name} binds it, but the shader's {scope} signature is {}", own.mention());
            finding.diagnostic.notes.push(note);
        }
        None => {
            let message = format!(
                "{}, which {name} binds, but it gets no {scope} signature; associate {name} with it",
                fit.uses(resource, needed)
            );
            finding.diagnostic = Diagnostic::new(Code::Unbound, slot.span, message)
                .with_caption("binds it for other shaders");
            finding.signature = Some(binder.slots.number);
        }
    }
}

/// A driver may keep a state object's static samplers in one heap, each at a place of its own.
fn static_samplers(in_use: &[&Signature]) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut local_definitions = HashMap::new();
    let mut most_in_global = 0;
    for Signature { slots, scope, .. } in in_use {
        let samplers =
            slots.all.iter().filter(|it| matches!(it.element, RootElement::StaticSampler(_)));
        if *scope == Scope::Global {
            most_in_global = most_in_global.max(samplers.count());
            continue;
        }
        for slot in samplers {
            match local_definitions.entry(slot.registers) {
                Entry::Vacant(vacant) => drop(vacant.insert((slots, slot.element))),
                Entry::Occupied(first) if first.get().1 == slot.element => {}
                Entry::Occupied(first) => findings.push(redefined(slot, slots, first.get().0)),
            }
        }
    }
    findings.truncate(MAX_DIAGNOSTICS);
    let total = most_in_global + local_definitions.len();
    if total > MAX_STATIC_SAMPLERS && !local_definitions.is_empty() {
        let message = format!(
            "the signatures have {total} static samplers between them, \
             and Direct3D allows {MAX_STATIC_SAMPLERS}"
        );
        findings
            .push(Finding::new(Diagnostic::new(Code::SamplerState, Span::WHOLE, message), None));
    }
    findings
}

fn redefined(slot: &Slot, slots: &Slots, first: &Slots) -> Finding {
    let message = format!(
        "{} and {} define the static sampler {} differently, and local signatures must agree; \
         make them the same, or move one to another register",
        first.mention(),
        slots.mention(),
        with_space(slot.registers)
    );
    Finding::new(Diagnostic::new(Code::Conflict, slot.span, message), Some(slots.number))
}
