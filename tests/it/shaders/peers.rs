//! Our parts in LLVM's layout, against those that `yaml2obj` writes from the same values.

use rootsig::container::Digest;
use rootsig_dxil::Stage;
use rootsig_dxil::io::{Entry, IoSignature, Layout};
use rootsig_dxil::psv::{Element, Psv, Resource, StageInfo};
use serde_json::{Value, json};

use super::generate::{STAGES, check, psv, signature};
use crate::support::Folder;

const RESOURCE_TYPES: &str = "Invalid Sampler CBV SRVTyped SRVRaw SRVStructured UAVTyped UAVRaw \
    UAVStructured UAVStructuredWithCounter";
const SHAPES: &str = "Invalid Texture1D Texture2D Texture2DMS Texture3D TextureCube Texture1DArray \
    Texture2DArray Texture2DMSArray TextureCubeArray TypedBuffer RawBuffer StructuredBuffer CBuffer \
    Sampler TBuffer RTAccelerationStructure FeedbackTexture2D FeedbackTexture2DArray";
const KINDS: &str = "Arbitrary VertexID InstanceID Position RenderTargetArrayIndex \
    ViewPortArrayIndex ClipDistance CullDistance OutputControlPointID DomainLocation PrimitiveID \
    GSInstanceID SampleIndex IsFrontFace Coverage InnerCoverage Target Depth DepthLessEqual \
    DepthGreaterEqual StencilRef DispatchThreadID GroupID GroupIndex GroupThreadID TessFactor \
    InsideTessFactor ViewID Barycentrics ShadingRate CullPrimitive";
const TYPES: &str = "Unknown UInt32 SInt32 Float32 UInt16 SInt16 Float16 UInt64 SInt64 Float64";
const MODES: &str = "Undefined Constant Linear LinearCentroid LinearNoperspective \
    LinearNoperspectiveCentroid LinearSample LinearNoperspectiveSample";

/// The container's header, one offset, and a part's name and size.
const FIRST_PART: usize = 44;

fn name(names: &str, number: impl Into<u32>) -> &str {
    names.split_whitespace().nth(number.into() as usize).unwrap()
}

/// The container that LLVM makes of these parts. JSON is a form of YAML.
fn yaml2obj(parts: &[Value]) -> Vec<u8> {
    let header =
        json!({"Hash": vec![0; 16], "Version": {"Major": 1, "Minor": 0}, "PartCount": parts.len()});
    let yaml = format!("--- !dxcontainer\nHeader: {header}\nParts: {}\n", json!(parts));
    Folder::new().pipe("yaml2obj-22", &[], yaml.as_bytes()).succeeds().stdout
}

/// With a stated size of 0, the file ends where LLVM's writer stopped.
fn contents(name: &str, key: &str, value: Value) -> Vec<u8> {
    yaml2obj(&[json!({"Name": name, "Size": 0, key: value})]).split_off(FIRST_PART)
}

/// A stage's fields in every version, and those that it has from version 1.
fn stage_yaml(psv: &Psv) -> [Value; 2] {
    let (patch, lists) = (psv.patch_or_primitive_vectors, &psv.dependencies);
    match psv.stage {
        StageInfo::Pixel { depth_output, sample_frequency } => {
            [json!({"DepthOutput": depth_output, "SampleFrequency": sample_frequency}), json!({})]
        }
        StageInfo::Vertex { output_position_present } => {
            [json!({"OutputPositionPresent": output_position_present}), json!({})]
        }
        StageInfo::Geometry {
            input_primitive,
            output_topology,
            output_stream_mask,
            output_position_present,
            max_vertex_count,
        } => [
            json!({
                "InputPrimitive": input_primitive, "OutputTopology": output_topology,
                "OutputStreamMask": output_stream_mask,
                "OutputPositionPresent": output_position_present,
            }),
            json!({"MaxVertexCount": max_vertex_count}),
        ],
        StageInfo::Hull {
            input_control_points,
            output_control_points,
            tessellator_domain,
            tessellator_output_primitive,
        } => [
            json!({
                "InputControlPointCount": input_control_points,
                "OutputControlPointCount": output_control_points,
                "TessellatorDomain": tessellator_domain,
                "TessellatorOutputPrimitive": tessellator_output_primitive,
            }),
            json!({"SigPatchConstOrPrimVectors": patch, "InputPatchMap": lists.input_to_patch}),
        ],
        StageInfo::Domain { input_control_points, output_position_present, tessellator_domain } => {
            [
                json!({
                    "InputControlPointCount": input_control_points,
                    "OutputPositionPresent": output_position_present,
                    "TessellatorDomain": tessellator_domain,
                }),
                json!({"SigPatchConstOrPrimVectors": patch, "PatchOutputMap": lists.patch_to_output}),
            ]
        }
        StageInfo::Mesh {
            group_shared_bytes,
            view_id_dependent_bytes,
            payload_bytes,
            max_output_vertices,
            max_output_primitives,
            output_topology,
        } => [
            json!({
                "GroupSharedBytesUsed": group_shared_bytes,
                "GroupSharedBytesDependentOnViewID": view_id_dependent_bytes,
                "PayloadSizeInBytes": payload_bytes, "MaxOutputVertices": max_output_vertices,
                "MaxOutputPrimitives": max_output_primitives,
            }),
            json!({"SigPrimVectors": patch, "MeshOutputTopology": output_topology}),
        ],
        StageInfo::Amplification { payload_bytes } => {
            [json!({"PayloadSizeInBytes": payload_bytes}), json!({})]
        }
        _ => [json!({}), json!({})],
    }
}

fn psv_yaml(psv: &Psv) -> Value {
    let resource = |it: &Resource| {
        let mut yaml = json!({
            "Type": name(RESOURCE_TYPES, it.resource_type.0), "Space": it.space,
            "LowerBound": it.first, "UpperBound": it.last,
        });
        if psv.version >= 2 {
            yaml["Kind"] = name(SHAPES, it.shape.0).into();
            yaml["Flags"] = json!({"UsedByAtomic64": it.flags == 1});
        }
        yaml
    };
    let element = |it: &Element| {
        json!({
            "Name": it.name, "Indices": it.indices, "StartRow": it.start_row, "Cols": it.cols,
            "StartCol": it.start_col, "Allocated": it.allocated, "Kind": name(KINDS, it.kind.0),
            "ComponentType": name(TYPES, it.component_type.0),
            "Interpolation": name(MODES, it.interpolation.0),
            "DynamicMask": it.dynamic_mask, "Stream": it.stream,
        })
    };
    let elements = |list: &[Element]| list.iter().map(element).collect::<Value>();
    let ([stage, later_stage], [x, y, z]) = (stage_yaml(psv), psv.num_threads);
    let (lists, is_hull) = (&psv.dependencies, psv.stage.stage() == Stage::HULL);
    let base = json!({
        "Version": psv.version, "ShaderStage": psv.stage.stage().0,
        "MinimumWaveLaneCount": psv.min_wave_lanes, "MaximumWaveLaneCount": psv.max_wave_lanes,
        "ResourceStride": if psv.version >= 2 { 24 } else { 16 },
        "Resources": psv.resources.iter().map(resource).collect::<Value>(),
    });
    let signatures = json!({
        "UsesViewID": u8::from(psv.uses_view_id), "SigInputVectors": psv.input_vectors,
        "SigOutputVectors": psv.output_vectors, "InputOutputMap": lists.input_to_output,
        "SigInputElements": elements(&psv.input), "SigOutputElements": elements(&psv.output),
        "SigPatchOrPrimElements": elements(&psv.patch_or_primitive),
    });
    let groups = [
        (true, base),
        (true, stage),
        (psv.version >= 1, later_stage),
        (psv.version >= 1, signatures),
        (psv.uses_view_id, json!({"OutputVectorMasks": lists.view_id_to_output})),
        (
            psv.uses_view_id && is_hull,
            json!({"PatchOrPrimMasks": lists.view_id_to_patch_or_primitive}),
        ),
        (psv.version >= 2, json!({"NumThreadsX": x, "NumThreadsY": y, "NumThreadsZ": z})),
        (psv.version >= 3, json!({"EntryName": psv.entry_name})),
    ];
    let present = groups.iter().filter(|(is_present, _)| *is_present);
    Value::Object(present.flat_map(|(_, group)| group.as_object().unwrap().clone()).collect())
}

fn signature_yaml(signature: &IoSignature) -> Value {
    let entry = |it: &Entry| {
        let system_values = [(0, "Undefined"), (1, "Position"), (7, "PrimitiveID"), (64, "Target")];
        let precisions = [(0, "Default"), (1, "Float16"), (4, "SInt16"), (240, "Any16")];
        let find = |names: [(u32, &'static str); 4], number| {
            names.iter().find(|it| it.0 == number).unwrap().1
        };
        json!({
            "Stream": it.stream, "Name": it.semantic, "Index": it.index,
            "SystemValue": find(system_values, it.system_value.0),
            "CompType": name(TYPES, it.component_type.0),
            "Register": it.register.unwrap_or(u32::MAX), "Mask": it.mask,
            "ExclusiveMask": it.exclusive_mask,
            "MinPrecision": find(precisions, it.min_precision.0),
        })
    };
    json!({"Parameters": signature.entries.iter().map(entry).collect::<Value>()})
}

#[test]
#[ignore = "needs yaml2obj-22"]
fn psv_equals_llvms_in_every_version_and_stage() {
    for (version, stage) in (0..=3).flat_map(|version| STAGES.map(|stage| (version, stage))) {
        check(8, psv(version, stage, Layout::Llvm), |mut psv| {
            // LLVM's YAML has no key for a mesh shader's primitive mask.
            if stage == Stage::MESH && psv.uses_view_id {
                psv.patch_or_primitive_vectors = 0;
                psv.dependencies.view_id_to_patch_or_primitive.clear();
            }
            assert_eq!(psv.write().unwrap(), contents("PSV0", "PSVInfo", psv_yaml(&psv)));
        });
    }
}

#[test]
#[ignore = "needs yaml2obj-22"]
fn signature_parts_equal_llvms() {
    for name in ["ISG1", "OSG1", "PSG1"] {
        check(24, signature(Layout::Llvm), |mut signature| {
            signature.unpadded = true;
            let theirs = contents(name, "Signature", signature_yaml(&signature));
            assert_eq!(signature.write().unwrap(), theirs);
        });
    }
}

#[test]
#[ignore = "needs yaml2obj-22"]
fn llvms_containers_are_decoded_and_assembled_again() {
    check(24, (psv(3, Stage::HULL, Layout::Llvm), signature(Layout::Llvm)), |(psv, inputs)| {
        let sizes = [inputs.write().unwrap().len(), psv.write().unwrap().len()];
        let theirs = yaml2obj(&[
            json!({"Name": "ISG1", "Size": sizes[0], "Signature": signature_yaml(&inputs)}),
            json!({"Name": "PSV0", "Size": sizes[1], "PSVInfo": psv_yaml(&psv)}),
        ]);
        let (json, _) = rootsig_dxil::inspect(&theirs).unwrap();
        assert!(!json.contains("\"bytes\""), "{json}");
        assert_eq!(rootsig_dxil::assemble(&json, Digest::Unsigned).unwrap(), theirs);
    });
}
