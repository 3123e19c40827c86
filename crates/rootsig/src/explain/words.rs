//! The phrases that the text and the picture share.

use super::Explanation;
use crate::layout::{Layout, Parameter, Record};
use crate::model::{RecordKind, RootElement};
use crate::options::Compat;
use crate::schema::{Field, Shape};
use crate::text::count;

impl Explanation<'_> {
    pub(super) fn title(&self) -> String {
        let scope = if self.layout.record.is_some() { "Local" } else { "Global" };
        format!("{scope} root signature, version {}", self.description.version())
    }

    pub(super) fn cost(&self) -> String {
        let cost = format!("Cost: {} of {} DWORDs", self.layout.cost, Layout::MAX_COST);
        match self.layout.cost.saturating_sub(Layout::MAX_COST) {
            0 => cost,
            excess => format!("{cost}, {excess} too many"),
        }
    }

    /// A range's or root descriptor's flags, unless they are the default.
    pub(super) fn unusual_flags(&self, element: &RootElement) -> Option<String> {
        let shape = element.shape();
        let (field, _) = shape.implied_by_1_0()?;
        let default = shape.blank(self.description.version, Compat::Llvm).get(field);
        (![0, default].contains(&element.get(field))).then(|| element.spell(field))
    }

    /// A sampler's filter and addressing, and whatever else is not at its default.
    pub(super) fn sampler_state(&self, sampler: &RootElement) -> Vec<String> {
        let stem = |field: Field, prefix: &str| sampler.spell(field).replacen(prefix, "", 1);
        let addressing = [Field::AddressU, Field::AddressV, Field::AddressW];
        let mut modes = addressing.map(|field| stem(field, "TEXTURE_ADDRESS_")).to_vec();
        if modes.iter().all(|mode| *mode == modes[0]) {
            modes.truncate(1);
        }
        let mut state = vec![stem(Field::Filter, "FILTER_"), modes.join("/")];

        let default = Shape::Sampler.blank(self.description.version, Compat::Llvm);
        let is_shown = |field: Field| {
            addressing.contains(&field)
                || matches!(field, Field::Filter | Field::Space | Field::Visibility)
        };
        let is_set = |&field: &Field| !is_shown(field) && sampler.get(field) != default.get(field);
        state.extend(Shape::Sampler.named_fields().filter(is_set).map(|it| sampler.argument(it)));
        state
    }
}

/// What a parameter holds, to follow its keyword.
pub(super) fn contents(element: &RootElement, parameter: &Parameter) -> String {
    match (element, element.registers(), parameter.table_size()) {
        (RootElement::RootConstants(it), Some(registers), _) => {
            format!("{registers}, {}", count(it.num_constants, "value"))
        }
        (_, Some(registers), _) => registers.to_string(),
        (_, None, Some(size)) => format!("of {}", count(size, "descriptor")),
        (_, None, None) => "of unbounded size".to_owned(),
    }
}

pub(super) fn record_size(Record { kind, size, stride }: Record) -> String {
    match kind {
        RecordKind::RayTracing => format!(
            "Shader record: {size} bytes with its {}-byte identifier; stride {stride}",
            Record::IDENTIFIER_BYTES
        ),
        RecordKind::WorkGraph => {
            format!("Work graph record: {size} bytes, with no identifier; stride {stride}")
        }
    }
}
