//! Finds registers that one stage would see bound twice, by sorting and one sweep.

use super::FIRST_RESERVED_SPACE;
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::findings::Findings;
use crate::model::{Description, Registers, ResourceKind, RootElement, Visibility};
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
    if are_plainly_apart(description) {
        return;
    }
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
                let (earlier, later) =
                    if claim.index < other.index { (claim, *other) } else { (*other, claim) };
                let mut diagnostic = overlap(description, places, earlier, later);
                let suggester = Suggester { description, places, findings, claims: &claims, bank };
                diagnostic.fixes = suggester.suggestions(earlier, later);
                findings.push(diagnostic);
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

/// Whether a glance shows that no register is bound twice, as it does for most signatures. Each
/// register has a bit, which it shares with others.
fn are_plainly_apart(description: &Description) -> bool {
    const BITS_BETWEEN_SPACES: u32 = 19;
    let mut taken = [0_u64; ResourceKind::ALL.len()];
    description.elements.iter().filter_map(RootElement::registers).all(|registers| {
        let Registers { kind, space, first, last, .. } = registers;
        let run = u64::MAX >> 63_u32.saturating_sub(last - first);
        let bits = run.rotate_left(first.wrapping_add(space.wrapping_mul(BITS_BETWEEN_SPACES)));
        let is_free = taken[kind as usize] & bits == 0;
        taken[kind as usize] |= bits;
        is_free
    })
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
fn overlap(
    description: &Description,
    places: &Places,
    earlier: &Claim,
    later: &Claim,
) -> Diagnostic {
    let shared = Registers {
        first: earlier.registers.first.max(later.registers.first),
        last: earlier.registers.last.min(later.registers.last),
        ..earlier.registers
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
        stages(earlier.visibility.max(later.visibility)),
    );
    Diagnostic::new(Code::Overlap, places.element(later.index), message)
        .with_caption(binds(later))
        .with_label(places.element(earlier.index), binds(earlier))
}

/// Suggests ways to part two claims. Which is right depends on the shaders.
struct Suggester<'a> {
    description: &'a Description,
    places: &'a Places,
    findings: &'a Findings<'a>,
    /// In order.
    claims: &'a [Claim],
    /// Those of the two claims' kind and space.
    bank: &'a [Claim],
}

impl Suggester<'_> {
    #[cold]
    fn suggestions(&self, earlier: &Claim, later: &Claim) -> Vec<Fix> {
        let moved = self.free_register(later).or_else(|| self.free_space(later));
        let shortened = self.end_before(earlier, later).or_else(|| self.end_before(later, earlier));
        moved.into_iter().chain(shortened).collect()
    }

    fn free_register(&self, claim: &Claim) -> Option<Fix> {
        let others = self.bank.iter().filter(|it| it.index != claim.index);
        let free = claim.registers.lowest_free(others.map(|it| it.registers))?;
        let Registers { first, last, .. } = claim.registers;
        let more = if claim.registers.is_unbounded() { 0 } else { last - first };
        free.checked_add(more).filter(|&last| last < u32::MAX)?;
        self.set(claim, Field::Register, free)
    }

    fn free_space(&self, claim: &Claim) -> Option<Fix> {
        let Registers { kind, mut space, .. } = claim.registers;
        for other in self.claims.iter().filter(|it| it.registers.kind == kind) {
            if other.registers.space == space {
                space = space.checked_add(1)?;
            }
        }
        self.set(claim, Field::Space, Some(space).filter(|&it| it < FIRST_RESERVED_SPACE)?)
    }

    /// Cuts a range short where the other claim begins.
    fn end_before(&self, range: &Claim, other: &Claim) -> Option<Fix> {
        let count =
            other.registers.first.checked_sub(range.registers.first).filter(|&it| it > 0)?;
        self.set(range, Field::NumDescriptors, count)
    }

    fn set(&self, claim: &Claim, field: Field, value: u32) -> Option<Fix> {
        let old = &self.description.elements[claim.index];
        let mut new = *old;
        new.set(field, value);
        let fix = self.findings.suggestion(self.places.element(claim.index), old, new)?;
        let message = match field {
            Field::Register => format!("move `{}` to `{}`", old.title(), new.argument(field)),
            _ => format!("{} in `{}`", fix.message, old.title()),
        };
        Some(Fix { message, ..fix })
    }
}
