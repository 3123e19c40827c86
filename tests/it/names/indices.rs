//! Which resources get names, and with what numbers.

use rootsig_input::{Config, Generation, Input, Language, Origin, Project, Request};

use super::{constants, cpp, within};
use crate::support::{Folder, fixture};

fn path(name: &str) -> String {
    fixture(name).to_str().unwrap().to_owned()
}

#[test]
fn the_example_has_its_indices_offsets_and_struct() {
    let run = Folder::new().rootsig(&["compile", &path("blur.hlsl"), "--emit", "cpp"]).succeeds();
    assert_eq!(run.stderr, "");
    let header = run.text();
    assert_eq!(within(header, "blur::parameter"), "Pass=0 source=1 target=1");
    assert_eq!(within(header, "blur::root_constants"), "Pass=0");
    assert_eq!(within(header, "blur::root_table"), "source=1 target=1");
    assert_eq!(within(header, "blur::offset"), "source=0 target=1");
    assert_eq!(within(header, "blur::count"), "Pass=2 source=1 target=1");
    assert_eq!(within(header, "blur::table_size"), "source=2 target=2");
    assert!(header.contains("struct Pass {\n    float texel[2];"));
}

#[test]
fn an_offset_counts_from_the_start_of_the_table() {
    let run = cpp(
        r#"#define RS "SRV(t0), UAV(u0), DescriptorTable(CBV(b0), SRV(t4, numDescriptors = 8), " \
               "SRV(t0, space = 1, numDescriptors = unbounded, offset = 100))"
           struct Maps { Texture2D color; Texture2D normal[2]; };
           ByteAddressBuffer raw : register(t0);
           RWByteAddressBuffer out_ : register(u0);
           Maps maps : register(t6);
           Texture2D tooLong[3] : register(t10);
           Texture2D all[] : register(t5, space1);"#,
        &[],
    );
    let header = run.text();
    assert_eq!(within(header, "a::offset"), "all=105 maps_color=3 maps_normal_0=4 maps_normal_1=5");
    assert_eq!(within(header, "a::count"), "maps_color=1 maps_normal_0=1 maps_normal_1=1");
    assert_eq!(within(header, "a::table_size"), "");
    assert_eq!(within(header, "a::root_srv"), "raw=0");
    assert_eq!(within(header, "a::root_uav"), "out_=1");
}

#[test]
fn each_stage_has_the_parameter_that_it_sees() {
    let source = r#"
        #define RS "CBV(b0, visibility = SHADER_VISIBILITY_PIXEL), CBV(b0, visibility = SHADER_VISIBILITY_VERTEX)"
        cbuffer Camera : register(b0) { float4 eye; };
        cbuffer Paint : register(b0) { float4 tint; };
        [RootSignature(RS)] float4 vertex() : SV_Position { return eye; }
        [RootSignature(RS)] float4 pixel() : SV_Target { return tint; }"#;
    assert_eq!(within(cpp(source, &[]).text(), "a::parameter"), "Camera=1 Paint=0");

    let shared = cpp(&source.replace("return tint", "return eye"), &[]).says("several places");
    assert_eq!(within(shared.text(), "a::parameter"), "Camera_pixel=0 Camera_vertex=1");
    assert_eq!(shared.text().matches("struct Camera").count(), 1);
}

#[test]
fn a_register_belongs_to_the_shaders_that_get_the_signature() {
    let source = r#"
        Texture2D day : register(t0), night : register(t0);
        [RootSignature("DescriptorTable(SRV(t0))")] float4 one() : SV_Target { return day.Load(0); }
        [RootSignature("CBV(b0), DescriptorTable(SRV(t0))")] float4 two() : SV_Target { return night.Load(0); }"#;
    assert_eq!(within(cpp(source, &["-E", "one"]).text(), "one::parameter"), "day=0");
    assert_eq!(within(cpp(source, &["-E", "two"]).text(), "two::parameter"), "night=1");
}

#[test]
fn loose_globals_are_at_b0_unless_another_buffer_could_be() {
    let source =
        r#"float gain; [RootSignature("CBV(b0)")] float main() : SV_Target { return gain; }"#;
    let alone = cpp(source, &[]).succeeds();
    assert_eq!(within(alone.text(), "a::parameter"), "Globals=0");
    assert!(alone.text().contains("struct Globals {\n    float gain;"));

    let other = "cbuffer Other : register(b0) { float x; };";
    let open = cpp(&format!("{other}\n{source}"), &[]).says("no `register`");
    assert_eq!(within(open.text(), "a::parameter"), "Other=0");
}

#[test]
fn compiled_shaders_give_the_names_that_their_source_does() {
    let text = "CBV(b1), CBV(b0), SRV(t0), DescriptorTable(SRV(t1, numDescriptors = 3)), StaticSampler(s0)";
    let with = |shaders: &[&str]| {
        let shaders: Vec<String> =
            shaders.iter().map(|it| format!("--shader={}", path(it))).collect();
        let mut arguments = vec!["compile", "-s", text, "--emit", "cpp", "--prefix", "p"];
        arguments.extend(shaders.iter().map(String::as_str));
        let run = Folder::new().rootsig(&arguments).succeeds();
        assert_eq!(run.stderr, "");
        run.text().to_owned()
    };
    let compiled = with(&["shaders/pipeline-vs.dxil", "shaders/pipeline-ps.dxil"]);
    assert_eq!(within(&compiled, "p::parameter"), "Frame=1 Material=0 maps=3 positions=2");
    assert_eq!(compiled, with(&["shaders/pipeline.hlsl"]));
}

#[test]
fn a_compiled_input_gives_its_own_names() {
    for name in ["hit-group", "work-graph"] {
        let [compiled, source] = ["dxil", "hlsl"].map(|extension| {
            let input = path(&format!("shaders/libraries/{name}.{extension}#own"));
            Folder::new().rootsig(&["compile", &input, "--emit", "cpp"]).succeeds()
        });
        assert!(!constants(compiled.text()).is_empty());
        assert_eq!(constants(compiled.text()), constants(source.text()));
        assert_eq!(source.stderr, "");
        for header in [compiled.says("members were stripped").text(), source.text()] {
            assert_eq!(header.contains("identifier[32]"), name == "hit-group");
        }
    }
}

#[test]
fn given_nodes_make_the_record_a_work_graphs() {
    let shader = path("shaders/libraries/work-graph.dxil");
    let text = "RootFlags(LOCAL_ROOT_SIGNATURE), RootConstants(num32BitConstants=1, b0, space=2)";
    let run = Folder::new().rootsig(&["compile", "-s", text, "--emit", "cpp", "--shader", &shader]);
    assert!(run.succeeds().text().contains("sizeof(ShaderRecord) == 4,"));
}

#[test]
fn a_header_with_no_entry_point_gives_names_and_is_a_dependency() {
    let folder = Folder::new()
        .with("a.rootsig", "CBV(b0)")
        .with("outer.hlsli", "#include \"inner.hlsli\"")
        .with("inner.hlsli", "cbuffer Frame : register(b0) { float time; };");
    let arguments = ["compile", "a.rootsig", "--emit", "c", "--shader", "outer.hlsli"];
    folder.rootsig(&[&arguments[..], &["-o", "a.h", "--depfile", "a.d"]].concat()).succeeds();
    assert!(folder.text("a.h").contains("#define a_root_cbv_Frame 0u"));
    assert!(
        ["a.rootsig", "outer.hlsli", "inner.hlsli"]
            .iter()
            .all(|it| folder.text("a.d").contains(it))
    );
    folder.rootsig(&[&arguments[..], &["-o", "inner.hlsli"]].concat()).exits(2);
    assert!(folder.text("inner.hlsli").starts_with("cbuffer"));
}

#[test]
fn source_in_memory_or_in_a_pipe_needs_no_file() {
    let source = std::fs::read(fixture("blur.hlsl")).unwrap();
    let mut request = Request::default();
    request.config = Config::Given(Box::default());
    let origin = Origin::Loaded(Input::new("nowhere/blur.hlsl", &*source));
    let generated = Project::new(request).generate(&origin, &Generation::new(Language::Cpp));
    let text = generated.value.unwrap();
    assert_eq!(within(&text, "blur::offset"), "source=0 target=1");

    let arguments = ["compile", "-", "--emit", "cpp", "--prefix", "blur"];
    assert_eq!(Folder::new().pipe(crate::support::ROOTSIG, &arguments, &source).text(), text);
}
