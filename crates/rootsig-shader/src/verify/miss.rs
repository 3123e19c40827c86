//! Explains why nothing binds a resource, by the slot that comes nearest.

use rootsig::diagnostic::{Code, Diagnostic, Span};
use rootsig::{Registers, Visibility};

use super::slots::{Slot, Slots};
use crate::finding::Finding;
use crate::module::Shader;
use crate::resource::{Resource, with_space};

/// `uses` begins the message.
pub(super) fn explain<'a>(
    uses: &str,
    shader: &Shader,
    resource: &Resource,
    needed: Registers,
    signatures: impl Iterator<Item = &'a Slots> + Clone,
) -> Finding {
    let candidates =
        signatures.clone().flat_map(|slots| slots.all.iter().map(move |it| (slots, it)));
    let nearest = candidates
        .filter(|(_, slot)| slot.registers.kind == needed.kind)
        .min_by_key(|(_, slot)| Remoteness::of(slot, shader, needed));
    let mut finding = match nearest {
        Some((slots, slot)) => near_miss(uses, shader, needed, slots, slot),
        None => none_of_its_kind(uses, needed, &signatures.collect::<Vec<_>>()),
    };
    finding.diagnostic.title = Some(format!("{} is not bound", resource.title()));
    finding
}

fn near_miss(
    uses: &str,
    shader: &Shader,
    needed: Registers,
    slots: &Slots,
    slot: &Slot,
) -> Finding {
    let bound = slot.registers;
    let binder = slots.mention_parameter(slot.parameter);
    let stage = slot.visibility.stage_name();
    let reason = match Remoteness::of(slot, shader, needed) {
        Remoteness { is_apart: true, .. } => {
            let nearest = with_space(bound);
            format!(
                "nothing binds it; the nearest is {nearest}, in {binder}; bind {needed}, or use another register"
            )
        }
        Remoteness { is_in_other_space: true, .. } => {
            format!(
                "{binder} binds that register in space {} instead; give both the same space",
                bound.space
            )
        }
        Remoteness { is_unseen: true, .. } => {
            format!("only the {stage} stage sees it; widen the visibility of {binder}")
        }
        _ if slot.parameter.is_none() => {
            "a static sampler binds only one register; use a table for the array".to_owned()
        }
        _ => format!("no single range holds all of it; widen {bound}, in {binder}"),
    };
    let caption = match slot.visibility {
        Visibility::ALL => format!("binds {bound} for all stages"),
        _ => format!("binds {bound} for the {stage} stage"),
    };
    let diagnostic = Diagnostic::new(Code::Unbound, slot.span, format!("{uses}, but {reason}"));
    Finding::new(diagnostic.with_caption(caption), Some(slots.number))
}

fn none_of_its_kind(uses: &str, needed: Registers, signatures: &[&Slots]) -> Finding {
    let keyword = needed.kind.keyword();
    let reason = match signatures {
        [] => "it gets no root signature".to_owned(),
        [only] => format!("{} has no `{keyword}` at all; add one", only.mention()),
        [global, local, ..] => format!(
            "neither {} nor {} has any `{keyword}`; add one",
            global.mention(),
            local.mention()
        ),
    };
    let diagnostic = Diagnostic::new(Code::Unbound, Span::WHOLE, format!("{uses}, but {reason}"));
    match signatures.first() {
        Some(first) => {
            let mut diagnostic = diagnostic.with_caption("in this signature");
            diagnostic.place = Span::at(0);
            Finding::new(diagnostic, Some(first.number))
        }
        None => Finding::new(diagnostic, None),
    }
}

/// How far a slot is from being right. Earlier fields weigh more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Remoteness {
    /// In another space, and not at these registers but for being unbounded, which any number fits.
    is_unrelated: bool,
    is_apart: bool,
    is_in_other_space: bool,
    is_partial: bool,
    gap: u32,
    is_unseen: bool,
    span: Span,
}

impl Remoteness {
    fn of(slot: &Slot, shader: &Shader, needed: Registers) -> Self {
        let bound = slot.registers;
        let gap =
            needed.first.saturating_sub(bound.last).max(bound.first.saturating_sub(needed.last));
        Self {
            is_unrelated: bound.space != needed.space
                && (gap > 0 || bound.is_unbounded() && bound.first != needed.first),
            is_apart: gap > 0,
            is_in_other_space: bound.space != needed.space,
            is_partial: !slot.holds(needed),
            gap,
            is_unseen: !shader.sees(slot.visibility),
            span: slot.span,
        }
    }
}
