//! Lints on static samplers.

use std::collections::BTreeSet;

use super::Linter;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{
    AddressMode, BorderColor, ComparisonFunc, Filter, RootElement, SamplerFlags, StaticSampler,
};
use crate::schema::{Field, Shape};

/// Distinct static samplers that may be alive on a device.
const MAX_STATIC_SAMPLERS: usize = 2032;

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
            self.wrong_state(index, Field::MinLod, &rule);
        }
        if sampler.flags.contains(SamplerFlags::UINT_BORDER_COLOR)
            && matches!(sampler.border_color, BorderColor::OPAQUE_BLACK | BorderColor::OPAQUE_WHITE)
        {
            let rule = "`UINT_BORDER_COLOR` needs a `_UINT` colour or transparent black";
            self.wrong_state(index, Field::BorderColor, rule);
        }
        if sampler.flags.contains(SamplerFlags::NON_NORMALIZED_COORDINATES) {
            self.non_normalized(index, sampler);
        }
    }

    fn non_normalized(&mut self, index: usize, sampler: &StaticSampler) {
        let is_plain = !sampler.filter.compares()
            && matches!(
                sampler.filter.plain(),
                Filter::MIN_MAG_MIP_POINT | Filter::MIN_MAG_LINEAR_MIP_POINT
            );
        let stays_inside = |mode| matches!(mode, AddressMode::CLAMP | AddressMode::BORDER);
        let conditions = [
            (
                Field::Filter,
                is_plain,
                "a `MIN_MAG_MIP_POINT` or `MIN_MAG_LINEAR_MIP_POINT` filter that does not compare",
            ),
            (Field::AddressU, stays_inside(sampler.address_u), "`CLAMP` or `BORDER` addressing"),
            (Field::AddressV, stays_inside(sampler.address_v), "`CLAMP` or `BORDER` addressing"),
            (Field::MinLod, sampler.min_lod == 0.0, "0"),
            (Field::MaxLod, sampler.max_lod == 0.0, "0"),
        ];
        for (field, _, need) in conditions.into_iter().filter(|&(_, is_met, _)| !is_met) {
            self.wrong_state(index, field, &format!("`NON_NORMALIZED_COORDINATES` needs {need}"));
        }
    }

    #[cold]
    fn wrong_state(&mut self, index: usize, field: Field, rule: &str) {
        if self.places.sure_of(index, &[field]) {
            let element = &self.description.elements[index];
            let message =
                format!("`{}` has `{}`, but {rule}", element.title(), element.argument(field));
            self.findings.push(Diagnostic::new(
                Code::SamplerState,
                self.places.field(index, field),
                message,
            ));
        }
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
        let diagnostic =
            Diagnostic::new(Code::UnusedComparison, place, message).with_caption("has no effect");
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
