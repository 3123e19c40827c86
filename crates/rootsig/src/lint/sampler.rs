//! Lints on samplers.

use std::collections::BTreeSet;

use super::Linter;
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::limits::MAX_STATIC_SAMPLERS;
use crate::model::{
    AddressMode, BorderColor, ComparisonFunc, Filter, Node, RangeFlags, ResourceKind, RootElement,
    SamplerFlags, StaticSampler,
};
use crate::schema::{Field, Shape};

/// What people write to mean "no comparison".
const PLACEHOLDERS: [ComparisonFunc; 4] = [
    ComparisonFunc::LESS_EQUAL,
    ComparisonFunc::NEVER,
    ComparisonFunc::ALWAYS,
    ComparisonFunc::NONE,
];

impl Linter<'_, '_> {
    pub(super) fn sampler(&mut self, index: usize, sampler: &StaticSampler) {
        let element = RootElement::from(*sampler);
        if !sampler.filter.compares() && !PLACEHOLDERS.contains(&sampler.comparison_func) {
            self.unused_comparison(index, sampler);
        }
        if sampler.min_lod > sampler.max_lod && self.places.sure_of(index, &[Field::MinLod]) {
            let rule = format!("that exceeds its `{}`", element.argument(Field::MaxLod));
            let fixed = match is_non_normalized(sampler) {
                true => with_one_level(sampler),
                false => {
                    StaticSampler { min_lod: sampler.max_lod, max_lod: sampler.min_lod, ..*sampler }
                }
            };
            self.wrong_state(index, Field::MinLod, &rule, fixed);
        }
        if sampler.flags.contains(SamplerFlags::UINT_BORDER_COLOR)
            && let Some(border_color) = as_integers(sampler.border_color)
        {
            let rule = "`UINT_BORDER_COLOR` needs a `_UINT` colour or transparent black";
            let fixed = StaticSampler { border_color, ..*sampler };
            self.wrong_state(index, Field::BorderColor, rule, fixed);
        }
        if is_non_normalized(sampler) {
            self.non_normalized(index, sampler);
        }
    }

    pub(super) fn sampler_ranges(&mut self, table: Node) {
        let flag = RangeFlags::DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS;
        for (index, range, _) in table.ranges() {
            // Any flag beside it has been reported as a conflict.
            if range.kind == ResourceKind::Sampler && range.flags == flag {
                let message = format!(
                    "`{}` has `{flag}`, which Direct3D refuses on samplers; remove it",
                    self.description.elements[index].title()
                );
                let place = self.places.flag(index, Field::RangeFlags, flag.bits());
                self.findings.push(Diagnostic::new(Code::SamplerState, place, message));
            }
        }
    }

    fn non_normalized(&mut self, index: usize, sampler: &StaticSampler) {
        const FILTERS: &str =
            "a `MIN_MAG_MIP_POINT` or `MIN_MAG_LINEAR_MIP_POINT` filter that does not compare";
        const INSIDE: &str = "`CLAMP` or `BORDER` addressing";
        let mut needs = |field: Field, need: &str, fixed: StaticSampler| {
            let rule = format!("`NON_NORMALIZED_COORDINATES` needs {need}");
            self.wrong_state(index, field, &rule, fixed);
        };
        let is_one_level = matches!(
            sampler.filter.plain(),
            Filter::MIN_MAG_MIP_POINT | Filter::MIN_MAG_LINEAR_MIP_POINT
        );
        if sampler.filter.compares() || !is_one_level {
            let filter = match sampler.filter.plain() {
                Filter::MIN_MAG_MIP_POINT | Filter::MIN_MAG_POINT_MIP_LINEAR => {
                    Filter::MIN_MAG_MIP_POINT
                }
                _ => Filter::MIN_MAG_LINEAR_MIP_POINT,
            };
            needs(Field::Filter, FILTERS, StaticSampler { filter, ..without_comparison(sampler) });
        }
        let stays_inside = |mode| matches!(mode, AddressMode::CLAMP | AddressMode::BORDER);
        if !stays_inside(sampler.address_u) {
            needs(
                Field::AddressU,
                INSIDE,
                StaticSampler { address_u: AddressMode::CLAMP, ..*sampler },
            );
        }
        if !stays_inside(sampler.address_v) {
            needs(
                Field::AddressV,
                INSIDE,
                StaticSampler { address_v: AddressMode::CLAMP, ..*sampler },
            );
        }
        for (field, lod) in [(Field::MinLod, sampler.min_lod), (Field::MaxLod, sampler.max_lod)] {
            if lod != 0.0 {
                needs(field, "0", with_one_level(sampler));
            }
        }
    }

    #[cold]
    fn wrong_state(&mut self, index: usize, field: Field, rule: &str, fixed: StaticSampler) {
        if self.places.sure_of(index, &[field]) {
            let element = &self.description.elements[index];
            let message =
                format!("`{}` has `{}`, but {rule}", element.title(), element.argument(field));
            let mut diagnostic =
                Diagnostic::new(Code::SamplerState, self.places.field(index, field), message);
            diagnostic.fixes.extend(self.suggestion(index, fixed));
            self.findings.push(diagnostic);
        }
    }

    fn suggestion(&self, index: usize, fixed: StaticSampler) -> Option<Fix> {
        let old = &self.description.elements[index];
        self.findings.suggestion(self.places.element(index), old, fixed.into())
    }

    #[cold]
    fn unused_comparison(&mut self, index: usize, sampler: &StaticSampler) {
        if !self.places.sure_of(index, &[Field::Filter]) {
            return;
        }
        let message = format!(
            "`{}` has `{}`, which `{}` ignores; use `{}`, or remove `comparisonFunc`",
            self.description.elements[index].title(),
            sampler.comparison_func,
            sampler.filter,
            sampler.filter.comparing(),
        );
        let place = self.places.field(index, Field::ComparisonFunc);
        let mut diagnostic =
            Diagnostic::new(Code::UnusedComparison, place, message).with_caption("has no effect");
        if !is_non_normalized(sampler) {
            let comparing = StaticSampler { filter: sampler.filter.comparing(), ..*sampler };
            diagnostic.fixes.extend(self.suggestion(index, comparing));
        }
        diagnostic.fixes.extend(self.suggestion(index, without_comparison(sampler)));
        self.findings.push(match self.places.written(index, Field::Filter) {
            Some(filter) => diagnostic.with_label(filter, "this filter does not compare"),
            None => diagnostic,
        });
    }

    pub(super) fn sampler_count(&mut self, samplers: usize) {
        if samplers <= MAX_STATIC_SAMPLERS {
            return;
        }
        let is_state = |field: &Field| !matches!(field, Field::Space | Field::Visibility);
        let mut states = BTreeSet::new();
        let last_straw = self.description.elements.iter().position(|element| {
            if element.shape() == Shape::Sampler {
                let state =
                    Shape::Sampler.named_fields().filter(is_state).map(|field| element.get(field));
                states.insert(state.collect::<Vec<u32>>());
            }
            states.len() > MAX_STATIC_SAMPLERS
        });
        if let Some(index) = last_straw {
            let message = format!(
                "there are over {MAX_STATIC_SAMPLERS} distinct static samplers, \
                 which is all that Direct3D allows; move some into a table"
            );
            self.report(Code::SamplerState, index, message);
        }
    }
}

fn is_non_normalized(sampler: &StaticSampler) -> bool {
    sampler.flags.contains(SamplerFlags::NON_NORMALIZED_COORDINATES)
}

fn with_one_level(sampler: &StaticSampler) -> StaticSampler {
    StaticSampler { min_lod: 0.0, max_lod: 0.0, ..*sampler }
}

fn without_comparison(sampler: &StaticSampler) -> StaticSampler {
    StaticSampler { comparison_func: StaticSampler::new(0).comparison_func, ..*sampler }
}

/// The `_UINT` form of a colour that is given in floats.
fn as_integers(color: BorderColor) -> Option<BorderColor> {
    match color {
        BorderColor::OPAQUE_BLACK => Some(BorderColor::OPAQUE_BLACK_UINT),
        BorderColor::OPAQUE_WHITE => Some(BorderColor::OPAQUE_WHITE_UINT),
        _ => None,
    }
}
