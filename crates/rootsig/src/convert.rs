//! Conversion among versions, keeping the meaning.
//!
//! Going up needs no work: the model of a 1.0 signature already holds the flags that 1.0 implies.

use crate::diagnostic::{Code, Diagnostic};
use crate::findings::Findings;
use crate::model::{Description, RootElement, SamplerFlags, Version};
use crate::places::Places;
use crate::schema::Field;
use crate::text::count;

pub(crate) fn to_target(
    description: &mut Description,
    target: Version,
    places: &Places,
    findings: &mut Findings,
) {
    let is_downward = target < description.version;
    description.version = target;
    if !is_downward {
        return;
    }
    let mut dropped = Vec::new();
    for (index, element) in description.elements.iter_mut().enumerate() {
        if let RootElement::StaticSampler(sampler) = element {
            let flag = SamplerFlags::NON_NORMALIZED_COORDINATES;
            if sampler.flags.contains(flag) {
                let message = format!(
                    "`{}` has `{flag}`, which version {target} cannot express; keep it at 1.2",
                    element.title()
                );
                let place = places.flag(index, Field::SamplerFlags, flag.bits());
                findings.push(Diagnostic::new(Code::NeedsVersion, place, message));
                continue;
            }
        }
        let (field, implied) = match element.shape().implied_by_1_0() {
            Some(implied) if target == Version::V1_0 => implied,
            _ => (Field::SamplerFlags, 0),
        };
        if element.get(field) != implied {
            dropped.push(places.field(index, field));
            element.set(field, implied);
        }
    }
    if let Some(&first) = dropped.first() {
        let message = format!(
            "version {target} cannot hold the flags of {}, \
             so they are dropped; shaders see no change; keep the later version to keep them",
            count(dropped.len(), "element")
        );
        findings
            .push(Diagnostic::new(Code::DroppedFlags, first, message).with_caption("the first"));
    }
}
