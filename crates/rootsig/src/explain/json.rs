//! An explanation as JSON, which `docs/json.md` describes.

use serde::{Serialize, Serializer};

use super::{Explanation, StageView};
use crate::forms::json::FieldValue;
use crate::layout::{Layout, Parameter, Record};
use crate::model::{Node, RecordKind, Registers, RootElement};
use crate::schema::{Field, Shape};

impl Serialize for Explanation<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { description, layout, .. } = self;
        let parameters = layout.parameters.iter().enumerate();
        let document = ExplanationObject {
            version: description.version().to_string(),
            flags: description.flags().iter_names().map(|(name, _)| name).collect(),
            cost: layout.cost,
            max_cost: layout.record.is_none().then_some(Layout::MAX_COST),
            record: layout.record.map(RecordObject::of),
            parameters: parameters.map(|(index, it)| self.parameter(index, it)).collect(),
            static_samplers: description.static_samplers().map(|it| self.sampler(it)).collect(),
            stages: &self.stages,
        };
        document.serialize(serializer)
    }
}

impl Explanation<'_> {
    /// One JSON object, without a line end.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string")
    }

    fn parameter(&self, index: usize, parameter: &Parameter) -> ParameterObject<'_> {
        let element = &self.description.elements[parameter.element];
        let ranges = parameter.ranges.iter().map(|range| RangeObject {
            offset: range.offset,
            registers: range.registers.into(),
            flags: flags(&self.description.elements[range.element]),
            resources: self.resource_objects(range.element),
        });
        ParameterObject {
            index,
            element: element.keyword(),
            visibility: parameter.visibility.stage_name(),
            offset: parameter.offset,
            cost: parameter.cost,
            record_offset: parameter.record_offset,
            registers: element.registers().map(RegistersObject::from),
            table_size: parameter.table_size().filter(|_| element.shape() == Shape::Table),
            ranges: ranges.collect(),
            flags: flags(element),
            resources: self.resource_objects(parameter.element),
        }
    }

    fn sampler<'a>(&'a self, sampler: Node<'a>) -> SamplerObject<'a> {
        SamplerObject {
            visibility: sampler.visibility().stage_name(),
            registers: sampler.element.registers().map(RegistersObject::from),
            state: sampler.element,
            resources: self.resource_objects(sampler.index),
        }
    }

    fn resource_objects(&self, element: usize) -> Vec<ResourceObject<'_>> {
        let objects = self.resources(element).map(|resource| ResourceObject {
            name: &resource.name,
            registers: resource.registers.into(),
            offset: resource.offset,
        });
        objects.collect()
    }
}

/// The flags of a range or a root descriptor.
fn flags(element: &RootElement) -> Option<FieldValue> {
    element.shape().implied_by_1_0().map(|(field, _)| FieldValue::of(element, field))
}

#[derive(Serialize)]
struct ExplanationObject<'a> {
    version: String,
    flags: Vec<&'static str>,
    cost: u64,
    max_cost: Option<u64>,
    record: Option<RecordObject>,
    parameters: Vec<ParameterObject<'a>>,
    static_samplers: Vec<SamplerObject<'a>>,
    #[serde(serialize_with = "by_stage")]
    stages: &'a [StageView],
}

fn by_stage<S: Serializer>(views: &[StageView], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(views.iter().map(|view| {
        let registers = view.registers.iter().flatten().map(|&it| RegistersObject::from(it));
        (view.stage.replace(' ', "_"), registers.collect::<Vec<_>>())
    }))
}

#[derive(Serialize)]
struct RecordObject {
    size: u64,
    stride: u64,
    kind: &'static str,
}

impl RecordObject {
    fn of(Record { kind, size, stride }: Record) -> Self {
        let kind = match kind {
            RecordKind::RayTracing => "ray-tracing",
            RecordKind::WorkGraph => "work-graph",
        };
        Self { size, stride, kind }
    }
}

#[derive(Serialize)]
struct ParameterObject<'a> {
    index: usize,
    element: &'static str,
    visibility: String,
    offset: u64,
    cost: u64,
    record_offset: Option<u64>,
    registers: Option<RegistersObject>,
    table_size: Option<u64>,
    ranges: Vec<RangeObject<'a>>,
    flags: Option<FieldValue>,
    resources: Vec<ResourceObject<'a>>,
}

#[derive(Serialize)]
struct RangeObject<'a> {
    offset: u64,
    registers: RegistersObject,
    flags: Option<FieldValue>,
    resources: Vec<ResourceObject<'a>>,
}

#[derive(Serialize)]
struct SamplerObject<'a> {
    visibility: String,
    registers: Option<RegistersObject>,
    #[serde(serialize_with = "sampler_state")]
    state: &'a RootElement,
    resources: Vec<ResourceObject<'a>>,
}

fn sampler_state<S: Serializer>(sampler: &RootElement, serializer: S) -> Result<S::Ok, S::Error> {
    let is_state = |field: &Field| !matches!(field, Field::Space | Field::Visibility);
    let state = Shape::Sampler.named_fields().filter(is_state);
    serializer.collect_map(state.map(|field| (field.name(), FieldValue::of(sampler, field))))
}

#[derive(Serialize)]
struct ResourceObject<'a> {
    name: &'a str,
    registers: RegistersObject,
    offset: Option<u64>,
}

#[derive(Serialize)]
struct RegistersObject {
    kind: &'static str,
    space: u32,
    first: u32,
    last: Option<u32>,
}

impl From<Registers> for RegistersObject {
    fn from(registers: Registers) -> Self {
        let Registers { kind, space, first, last } = registers;
        let last = (!registers.is_unbounded()).then_some(last);
        Self { kind: kind.keyword(), space, first, last }
    }
}
