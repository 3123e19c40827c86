//! Finds registers that one stage would see bound twice, by sorting and one sweep.

use crate::diagnostic::{Code, Diagnostic};
use crate::findings::Findings;
use crate::model::{Description, Registers, Visibility};
use crate::places::Places;
use crate::schema::Field;

const VISIBILITIES: usize = Visibility::NAMES.entries.len();

#[derive(Clone, Copy)]
struct Claim {
    registers: Registers,
    visibility: Visibility,
    index: usize,
}

pub(super) fn check(description: &Description, places: &Places, findings: &mut Findings) {
    let mut claims = claims(description, places);
    claims.sort_unstable_by_key(|claim| {
        let Registers { kind, space, first, .. } = claim.registers;
        (kind as u128) << 96
            | u128::from(space) << 64
            | u128::from(first) << 32
            | claim.index as u128
    });
    let is_same_bank = |a: &Claim, b: &Claim| {
        (a.registers.kind, a.registers.space) == (b.registers.kind, b.registers.space)
    };
    for bank in claims.chunk_by(is_same_bank).filter(|bank| bank.len() > 1) {
        // For each visibility, the claim so far that reaches furthest.
        let mut furthest: [Option<&Claim>; VISIBILITIES] = [None; VISIBILITIES];
        let mut reach = None;
        for claim in bank {
            let collides = |other: &&&Claim| {
                other.registers.last >= claim.registers.first
                    && (other.visibility.includes(claim.visibility)
                        || claim.visibility == Visibility::ALL)
            };
            if reach >= Some(claim.registers.first)
                && let Some(other) = furthest.iter().flatten().find(collides)
            {
                findings.push(overlap(description, places, claim, other));
                if findings.is_full() {
                    return;
                }
            }
            reach = reach.max(Some(claim.registers.last));
            let slot = &mut furthest[claim.visibility.bits() as usize];
            if slot.is_none_or(|other| other.registers.last < claim.registers.last) {
                *slot = Some(claim);
            }
        }
    }
}

fn claims(description: &Description, places: &Places) -> Vec<Claim> {
    let mut claims = Vec::with_capacity(description.elements.len());
    for node in description.nodes() {
        let visibility = node.element.visibility();
        if visibility.bits() as usize >= VISIBILITIES
            || !places.sure_of(node.index, &[Field::Visibility])
        {
            continue;
        }
        for index in node.index - node.clauses.len()..=node.index {
            if let Some(registers) = description.elements[index].registers()
                && places.sure_of(index, &[Field::Register, Field::Space, Field::Visibility])
            {
                claims.push(Claim { registers, visibility, index });
            }
        }
    }
    claims
}

#[cold]
fn overlap(description: &Description, places: &Places, a: &Claim, b: &Claim) -> Diagnostic {
    let (earlier, later) = if a.index < b.index { (a, b) } else { (b, a) };
    let shared = Registers {
        first: a.registers.first.max(b.registers.first),
        last: a.registers.last.min(b.registers.last),
        ..a.registers
    };
    let stages = |visibility: Visibility| match visibility {
        Visibility::ALL => "all stages".to_owned(),
        stage => format!("the {} stage", stage.stage_name()),
    };
    let binds =
        |claim: &Claim| format!("binds {} for {}", claim.registers, stages(claim.visibility));
    let title = |claim: &Claim| description.elements[claim.index].title();
    let message = format!(
        "`{}` and `{}` both bind {shared} for {}; give one another register, space or visibility",
        title(later),
        title(earlier),
        stages(a.visibility.max(b.visibility)),
    );
    Diagnostic::new(Code::Overlap, places.element(later.index), message)
        .with_caption(binds(later))
        .with_label(places.element(earlier.index), binds(earlier))
}
