//! What `verify`, `infer` and `explain` make of names, sizes and sampler kinds.

use rootsig::ResourceKind;
use rootsig::container::Container;
use rootsig_shader::{
    Buffer, Member, Placement, Resource, Scalar, Shader, Shape, Stage, Type, Verifier,
};

use super::{embed, sample, short};
use crate::support::{Folder, Run, compile};

const FITTING: &str = "RootConstants(num32BitConstants = 6, b2), DescriptorTable(SRV(t3)), \
    StaticSampler(s0), StaticSampler(s1, filter = FILTER_COMPARISON_MIN_MAG_MIP_LINEAR)";

fn folder() -> Folder {
    let names = ["bindless.dxil", "pixel.dxil", "private.dxil", "stripped.dxil", "vertex.dxil"];
    names
        .iter()
        .fold(Folder::new(), |folder, name| folder.with(name, sample(&format!("fits/{name}"))))
}

fn verify(shader: &str, from: &str, to: &str) -> Run {
    let signature = FITTING.replace(from, to);
    short(&folder(), &["verify", shader, "-s", &signature, "--allow", "wide-visibility"])
}

#[test]
fn a_miss_names_the_function_the_resource_and_the_parameter() {
    verify("pixel.dxil", "t3", "t4").exits(1).says(
        "the pixel shader `main` in `pixel.dxil` uses `depth` (Texture2D, t3 in space 0), \
         but nothing binds it; the nearest is t4 in space 0, in parameter 1",
    );
}

#[test]
fn too_few_constants_name_the_first_member_past_the_end() {
    assert_eq!(
        verify("pixel.dxil", "= 6", "= 6").succeeds().stderr,
        "verified 1 of 1 entry point\n"
    );
    verify("pixel.dxil", "= 6", "= 5").succeeds().says("warning[too-few-constants]").says(
        "uses `Push` (cbuffer, b2 in space 0), which has 24 bytes, but parameter 0 has 5 constants, \
         so `scale` runs past the end; it needs `num32BitConstants = 6`",
    );
    verify("pixel.dxil", "= 6", "= 2").succeeds().says("so `direction` runs");
    verify("stripped.dxil", "= 6", "= 5")
        .succeeds()
        .says("uses b2 in space 0 (cbuffer), which has 24");
}

#[test]
fn a_static_sampler_must_compare_just_if_the_shaders_does() {
    verify("pixel.dxil", "COMPARISON_", "MAXIMUM_")
        .succeeds()
        .says("warning[sampler-kind]")
        .says("`shadow` (SamplerComparisonState, s1 in space 0)")
        .says("does not compare; use `FILTER_COMPARISON_MIN_MAG_MIP_LINEAR`");
    verify("stripped.dxil", "s0", "s0, filter = FILTER_COMPARISON_ANISOTROPIC")
        .succeeds()
        .says("which compares; use `FILTER_ANISOTROPIC`");
}

#[test]
fn denying_warnings_fails_every_command_that_verifies() {
    let folder = folder().with("rs.bin", compile(&FITTING.replace("= 6", "= 5")).container());
    let arguments = ["pixel.dxil", "--signature", "rs.bin", "--deny", "warnings"];
    folder.rootsig(&[&["verify"], &arguments[..]].concat()).exits(1);
    folder.rootsig(&[&["attach", "-o", "out"], &arguments[..]].concat()).exits(1).says("too-few");
    folder
        .rootsig(&["dxc", "-dumpbin", "pixel.dxil", "-verifyrootsignature", "rs.bin", "-WX"])
        .exits(1);
}

#[test]
fn private_data_stays_last() {
    let attached = folder().rootsig(&["attach", "private.dxil", "-s", FITTING]).succeeds().stdout;
    let names: Vec<[u8; 4]> =
        Container::parse(&attached).unwrap().parts.iter().map(|it| it.name).collect();
    assert!(names.ends_with(&[*b"DXIL", *b"RTS0", *b"PRIV"]), "{names:?}");
}

#[test]
fn an_unbounded_range_is_volatile() {
    let infer =
        |more: &[&str]| folder().rootsig(&[&["infer", "bindless.dxil"], more].concat()).succeeds();
    assert!(infer(&[]).text().contains("flags = DESCRIPTORS_VOLATILE"));
    // In 1.0 every range is.
    assert!(!infer(&["-T", "1.0"]).text().contains("flags"));
}

#[test]
fn different_buffers_on_one_register_get_a_parameter_each() {
    for pixel in ["pixel.dxil", "stripped.dxil"] {
        let run = folder().rootsig(&["infer", "vertex.dxil", pixel]).succeeds();
        for stage in ["VERTEX", "PIXEL"] {
            let parameter = format!("CBV(b2, visibility = SHADER_VISIBILITY_{stage})");
            assert!(run.text().contains(&parameter), "{}", run.text());
        }
    }
}

#[test]
fn buffers_go_where_they_are_asked_to_and_root_descriptors_get_a_note() {
    let infer =
        |more: &[&str]| short(&folder(), &[&["infer", "pixel.dxil"], more].concat()).succeeds();
    let plain = infer(&[]).says("note[unchecked-bounds]").says("in tables with `--bounds-checked`");
    assert!(plain.text().starts_with("CBV(b2"));
    for (flags, start) in [
        (&["--bounds-checked"][..], "DescriptorTable(\n    CBV(b2)"),
        (&["--root-constants"], "RootConstants(num32BitConstants = 6, b2"),
        (&["--root-constants", "--bounds-checked"], "RootConstants("),
        (&["--allow", "unchecked-bounds"], "CBV(b2"),
    ] {
        let run = infer(flags);
        assert!(
            run.text().starts_with(start) && run.stderr.is_empty(),
            "{}{}",
            run.text(),
            run.stderr
        );
    }
}

/// A compute shader with a buffer for each of these types, from b0 on.
fn with_buffers(types: impl IntoIterator<Item = Type>) -> Shader {
    let mut shader = Shader::new(Some(Stage::Compute));
    for (register, data_type) in (0..).zip(types) {
        let mut resource = Resource::new(ResourceKind::Cbv, Shape::ConstantBuffer, register);
        let bytes = data_type.bytes();
        resource.buffer = Buffer::of_compiled("", bytes, vec![Member::new("it", 0, data_type)]);
        shader.resources.push(resource.into());
    }
    shader
}

#[test]
fn only_small_buffers_without_arrays_become_constants_and_only_while_dwords_last() {
    let floats = |count| Type::Vector(Scalar::Float32, count);
    let constants = |shader: Shader| {
        let mut placement = Placement::default();
        placement.root_constants = true;
        let signature =
            rootsig_shader::infer([&shader], placement, &Default::default()).unwrap().signature;
        assert!(signature.layout().cost <= 64);
        assert_eq!(Verifier::new(&signature).check("it", &shader), []);
        signature.decompile(Default::default()).unwrap().matches("RootConstants").count()
    };
    assert_eq!(constants(with_buffers([floats(16), floats(17)])), 1);
    assert_eq!(constants(with_buffers([Type::Array(Box::new(floats(1)), 2)])), 0);
    assert_eq!(constants(with_buffers(vec![floats(16); 4])), 4);
    assert_eq!(constants(with_buffers(vec![floats(16); 5])), 3);
}

#[test]
fn a_shader_of_unknown_stage_sees_every_binding() {
    let mut shader = with_buffers([Type::Scalar(Scalar::Bool)]);
    let signature = compile("CBV(b0, visibility = SHADER_VISIBILITY_HULL)");
    assert_eq!(Verifier::new(&signature).check("it", &shader)[0].resource, Some(0));
    shader.stage = None;
    assert_eq!(Verifier::new(&signature).check("it", &shader), []);
}

#[test]
fn explain_shows_each_name_at_its_slot() {
    let folder = folder().with("own.dxil", embed(&sample("fits/pixel.dxil"), FITTING));
    let shown = folder.rootsig(&["explain", "-s", FITTING, "--shader", "pixel.dxil"]).succeeds();
    for text in ["b2, 6 values: Push", "offset 0: t3 depth", "StaticSampler s1: shadow"] {
        assert!(shown.text().contains(text), "{}", shown.text());
    }
    assert_eq!(folder.rootsig(&["explain", "own.dxil"]).succeeds().text(), shown.text());
    let stripped =
        folder.rootsig(&["explain", "-s", FITTING, "--shader", "stripped.dxil"]).succeeds();
    assert!(stripped.text().contains("t3 (Texture2D)"), "{}", stripped.text());
    short(&folder, &["explain", "-s", "CBV(b2)", "--shader", "pixel.dxil"])
        .succeeds()
        .says("warning[unbound]");
    short(&folder, &["explain", "-s", FITTING, "--shader", "gone.dxil"]).exits(1).says("error[io]");
}
