//! Parts and interfaces at random.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rootsig_dxil::io::{Entry, IoSignature, Layout};
use rootsig_dxil::pack::{self, Interface, Side};
use rootsig_dxil::psv::{Element, Psv, Resource, StageInfo};
use rootsig_dxil::{
    ComponentType, Interpolation, MinPrecision, ResourceShape, ResourceType, SemanticKind, Stage,
    SystemValue,
};

pub const STAGES: [Stage; 8] = [
    Stage::PIXEL,
    Stage::VERTEX,
    Stage::GEOMETRY,
    Stage::HULL,
    Stage::DOMAIN,
    Stage::COMPUTE,
    Stage::MESH,
    Stage::AMPLIFICATION,
];

/// Several end alike, so that LLVM's layout shares their bytes.
const NAMES: &[&str] = &["", "", "A", "AA", "COORD", "TEXCOORD", "D", "main", "domain", "Z_COLOR"];

/// Checks the same cases on every run.
pub fn check<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let rng_seed = RngSeed::Fixed(0x5053_5630);
    let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap_or_else(|error| panic!("{error}"));
}

fn stage_info(stage: Stage, version: u8, [a, b, c, d]: [u32; 4], e: u16) -> StageInfo {
    let late = if version > 0 { e } else { 0 };
    match stage {
        Stage::PIXEL => StageInfo::Pixel { depth_output: a as u8, sample_frequency: b as u8 },
        Stage::VERTEX => StageInfo::Vertex { output_position_present: a as u8 },
        Stage::GEOMETRY => StageInfo::Geometry {
            input_primitive: a,
            output_topology: b,
            output_stream_mask: c,
            output_position_present: d as u8,
            max_vertex_count: late,
        },
        Stage::HULL => StageInfo::Hull {
            input_control_points: a,
            output_control_points: b,
            tessellator_domain: c,
            tessellator_output_primitive: d,
        },
        Stage::DOMAIN => StageInfo::Domain {
            input_control_points: a,
            output_position_present: b as u8,
            tessellator_domain: c,
        },
        Stage::MESH => StageInfo::Mesh {
            group_shared_bytes: a,
            view_id_dependent_bytes: b,
            payload_bytes: c,
            max_output_vertices: d as u16,
            max_output_primitives: (d >> 16) as u16,
            output_topology: late as u8,
        },
        Stage::AMPLIFICATION => StageInfo::Amplification { payload_bytes: a },
        _ => StageInfo::Compute {},
    }
}

/// Resources in few registers and spaces, so that they meet.
pub fn resource() -> impl Strategy<Value = Resource> {
    let extra = prop_oneof![12 => Just(0), 4 => 1..5_u32, 1 => Just(100_000), 1 => Just(u32::MAX)];
    (1..10_u32, 0..4_u32, 0..24_u32, extra).prop_map(|(kind, space, first, extra)| {
        Resource::new(ResourceType(kind), space, first, first.saturating_add(extra))
    })
}

fn element() -> impl Strategy<Value = Element> {
    let place = (1..5_u8, any::<bool>(), 0..32_u8, 0..4_u8, 0..16_u8, 0..4_u8);
    (select(NAMES), vec(0..3_u32, 1..4), place, 0..31_u8, 0..10_u8, 0..8_u8).prop_map(
        |(name, indices, place, kind, component_type, interpolation)| {
            let mut it = Element::default();
            (it.name, it.indices, it.kind) = (name.to_owned(), indices, SemanticKind(kind));
            (it.cols, it.allocated, it.start_row, it.start_col, it.dynamic_mask, it.stream) = place;
            it.component_type = ComponentType(component_type);
            it.interpolation = Interpolation(interpolation);
            it
        },
    )
}

/// A part with all that its version and stage can hold.
pub fn psv(version: u8, stage: Stage, layout: Layout) -> impl Strategy<Value = Psv> {
    let words = (any::<[u32; 4]>(), any::<u16>(), any::<[u32; 6]>());
    let resources = vec((resource(), 0..19_u32, 0..2_u32), 0..4);
    let elements = [vec(element(), 0..5), vec(element(), 0..5), vec(element(), 0..3)];
    let vectors = proptest::array::uniform6(select(&[0_u8, 1, 3, 8, 9, 17][..]));
    (words, resources, elements, vectors, any::<bool>(), select(NAMES)).prop_map(
        move |((fields, late, words), resources, elements, vectors, uses_view_id, entry)| {
            let mut it = Psv::new(stage_info(stage, version, fields, late));
            (it.version, it.layout) = (version, layout);
            (it.min_wave_lanes, it.max_wave_lanes) = (words[0], words[1]);
            for (mut resource, shape, flags) in resources {
                if version >= 2 {
                    (resource.shape, resource.flags) = (ResourceShape(shape), flags);
                }
                it.resources.push(resource);
            }
            if version >= 1 {
                [it.input, it.output, it.patch_or_primitive] = elements;
                it.uses_view_id = uses_view_id;
                add_dependencies(&mut it, vectors, words[0]);
            }
            if version >= 2 {
                it.num_threads = [words[2], words[3], words[4]];
            }
            if version >= 3 {
                it.entry_name = entry.to_owned();
            }
            if version >= 4 {
                it.group_shared_bytes = words[5];
            }
            it
        },
    )
}

fn add_dependencies(psv: &mut Psv, [inputs, patch, outputs @ ..]: [u8; 6], mut word: u32) {
    let stage = psv.stage.stage();
    let mut masks = |count: u8, vectors: u8| -> Vec<u32> {
        let next = |_| {
            word = word.wrapping_mul(31).wrapping_add(7);
            word
        };
        (0..usize::from(count) * (4 * usize::from(vectors)).div_ceil(32)).map(next).collect()
    };
    let inputs = if stage == Stage::MESH { 0 } else { inputs };
    let (view_id, lists) = (u8::from(psv.uses_view_id), &mut psv.dependencies);
    psv.input_vectors = inputs;
    let streams = if stage == Stage::GEOMETRY { 4 } else { 1 };
    for (stream, vectors) in outputs.into_iter().enumerate().take(streams) {
        psv.output_vectors[stream] = vectors;
        lists.view_id_to_output[stream] = masks(view_id, vectors);
        lists.input_to_output[stream] = masks(4 * inputs, vectors);
    }
    match stage {
        Stage::HULL => {
            lists.view_id_to_patch_or_primitive = masks(view_id, patch);
            lists.input_to_patch = masks(4 * inputs, patch);
        }
        Stage::MESH => lists.view_id_to_patch_or_primitive = masks(view_id, patch),
        Stage::DOMAIN => lists.patch_to_output = masks(4 * patch, outputs[0]),
        _ => return,
    }
    psv.patch_or_primitive_vectors = patch;
}

pub fn signature(layout: Layout) -> impl Strategy<Value = IoSignature> {
    let place = (0..2_u32, proptest::option::weighted(0.9, 0..4_u32), 0..16_u8, 0..16_u8);
    let codes = (select(&[0, 1, 7, 64][..]), 0..10_u8, select(&[0, 1, 4, 240][..]));
    let entry = (select(NAMES), 0..4_u32, place, codes).prop_map(
        |(name, index, place, (system_value, component_type, min_precision))| {
            let mut it = Entry::new(name, 0, 0);
            (it.stream, it.register, it.mask, it.exclusive_mask) = place;
            (it.index, it.system_value) = (index, SystemValue(system_value));
            it.component_type = ComponentType(component_type);
            it.min_precision = MinPrecision(min_precision);
            it
        },
    );
    vec(entry, 0..10).prop_map(move |entries| {
        let mut it = IoSignature::default();
        (it.layout, it.entries) = (layout, entries);
        it
    })
}

/// One signature of each packing kind, often with more than fits.
pub fn interface() -> impl Strategy<Value = (Interface, Side)> {
    use rootsig_shader::Stage;
    const VARYING: &[&str] = &[
        "A",
        "B",
        "C",
        "SV_Position",
        "SV_ClipDistance",
        "SV_CullDistance",
        "SV_ViewportArrayIndex",
    ];
    const POINTS: &[(Stage, Side, &[&str])] = &[
        (Stage::Vertex, Side::Input, &["A", "SV_VertexID"]),
        (Stage::Vertex, Side::Output, VARYING),
        (Stage::Geometry, Side::Output, VARYING),
        (Stage::Hull, Side::PatchOrPrimitive, &["A", "B", "SV_TessFactor", "SV_InsideTessFactor"]),
        (Stage::Mesh, Side::PatchOrPrimitive, &["A", "SV_PrimitiveID", "SV_CullPrimitive"]),
        (
            Stage::Pixel,
            Side::Input,
            &["A", "B", "SV_ClipDistance", "SV_IsFrontFace", "SV_SampleIndex"],
        ),
        (Stage::Pixel, Side::Output, &["SV_Target", "SV_Depth"]),
    ];
    select(POINTS).prop_flat_map(|(stage, side, semantics)| {
        let rows = prop_oneof![6 => Just(1), 2 => Just(2), 1 => 3..9_u32];
        let types =
            select(&[ComponentType::FLOAT32, ComponentType::FLOAT16, ComponentType::UINT32][..]);
        let streams = 0..if stage == Stage::Geometry { 3 } else { 1_u8 };
        let mode = proptest::option::weighted(0.2, (0..8_u8).prop_map(Interpolation));
        let element = (select(semantics), 1..5_u8, (0..9_u32, rows, types, mode, streams))
            .prop_map(|(semantic, cols, rest)| {
                let mut it = pack::Element::new(semantic, cols);
                (it.index, it.rows, it.component_type, it.interpolation, it.stream) = rest;
                it
            });
        vec(element, 0..30).prop_map(move |elements| {
            let mut it = Interface::new(stage);
            *it.side_mut(side) = elements;
            (it, side)
        })
    })
}
