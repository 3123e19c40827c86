//! What FXC refuses: the values that Direct3D gained after it, and two that the runtime refuses.

use super::Linter;
use crate::diagnostic::Code;
use crate::model::{
    BorderColor, ComparisonFunc, Filter, RangeFlags, ResourceKind, RootElement, RootFlags,
    Visibility, bits,
};
use crate::schema::Field;

const BOUNDS_CHECKS: RangeFlags = RangeFlags::DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS;
const TOO_NEW: &str = "it is newer than that compiler, so remove it or build with DXC";

impl Linter<'_, '_> {
    pub(super) fn not_in_fxc(&mut self) {
        if !self.findings.wants(Code::NotInFxc) {
            return;
        }
        for (index, element) in self.description.elements.iter().enumerate() {
            let mut refuse = |place, form: String, advice| {
                self.findings.unportable(&[Code::NotInFxc], place, &format!("`{form}`"), advice);
            };
            for &field in element.shape().fields() {
                let value = element.get(field);
                if field == Field::RootFlags {
                    for flag in bits(value).filter(|&flag| is_too_new(field, flag)) {
                        let name = RootFlags::from_bits_retain(flag).to_string();
                        refuse(self.places.flag(index, field, flag), name, TOO_NEW);
                    }
                } else if is_too_new(field, value) {
                    refuse(self.places.field(index, field), element.argument(field), TOO_NEW);
                }
            }
            if let RootElement::DescriptorTableClause(range) = element
                && range.flags.contains(BOUNDS_CHECKS)
                && (range.kind == ResourceKind::Sampler
                    || range.flags.contains(RangeFlags::DESCRIPTORS_VOLATILE))
            {
                let place = self.places.flag(index, Field::RangeFlags, BOUNDS_CHECKS.bits());
                let advice = "it is only for static descriptors of views";
                refuse(place, BOUNDS_CHECKS.to_string(), advice);
            }
        }
    }
}

fn is_too_new(field: Field, value: u32) -> bool {
    match field {
        Field::RootFlags => value > RootFlags::ALLOW_STREAM_OUTPUT.bits(),
        Field::Visibility => value > Visibility::PIXEL.bits(),
        Field::BorderColor => value > BorderColor::OPAQUE_WHITE.bits(),
        Field::ComparisonFunc => value == ComparisonFunc::NONE.bits(),
        Field::Filter => {
            Filter::from_bits_retain(value).plain() == Filter::MIN_MAG_ANISOTROPIC_MIP_POINT
        }
        _ => false,
    }
}
