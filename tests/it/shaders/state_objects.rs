//! A library's exports, and the signatures that they get.

use rootsig::container::Container;
use rootsig::{ResourceKind, RootSignature};
use rootsig_dxil::Bindings;
use rootsig_shader::{
    Association, HitGroup, Library, Module, Resource, Scope, Shader, Shape, Stage, StateObject,
    Subobject,
};
use serde_json::json;

use super::{bindings, part, replace, rows, sample, short};
use crate::support::{Folder, Run, compile};

const GLOBAL: &str = "SRV(t0), DescriptorTable(UAV(u0), SRV(t2)), StaticSampler(s0)";

fn folder(id: &str) -> Folder {
    Folder::new()
        .with("rays.dxil", sample(&format!("libraries/{id}.dxil")))
        .with("local.rootsig", sample("libraries/local.rootsig"))
}

fn verify(id: &str, arguments: &[&str]) -> Run {
    short(&folder(id), &[&["verify", "rays.dxil"], arguments].concat())
}

#[test]
fn each_recorded_library_gets_its_verdict() {
    for case in rows("libraries/cases.jsonl") {
        let strings =
            |key: &str| case[key].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
        let run = verify(case["id"].as_str().unwrap(), &strings("args").collect::<Vec<_>>());
        strings("mentions").fold(run.exits(i32::from(case["fits"] == false)), Run::says);
    }
}

#[test]
fn each_mistake_has_its_code_and_is_reported_once() {
    for (id, expected) in [
        ("miss-unbound", "error[unbound]: the miss shader `background` in `rays.dxil` uses `sky`"),
        ("texture-at-the-root", "make parameter 1 of `own` a `DescriptorTable`"),
        ("local-overlaps-global", "error[overlap]"),
        ("two-default-globals", "error[wrong-association]"),
        ("group-parts-differ", "`cutout` gets `other` and `shade` gets `own`"),
        ("samplers-differ", "error[conflict]"),
        ("no-register-yet", "`sky` (TextureCube), which has no register"),
    ] {
        let run = verify(id, &[]).exits(1).says(expected);
        assert_eq!(run.stderr.matches("error[").count(), 1, "{}", run.stderr);
    }
    assert_eq!(verify("hit-group", &[]).succeeds().stderr, "verified 4 of 4 entry points\n");
}

#[test]
fn a_miss_names_the_signature_that_would_have_bound_it() {
    verify("wrong-export", &[]).exits(1).says(
        "`albedo` (Texture2D, t0 in space 1), which `own` binds, but it gets no local signature",
    );
    let module = module(&[("a", &["group"]), ("b", &["miss"])]);
    let findings = declared(&module, "SRV(t0)").verify("lib");
    assert_eq!(
        findings[0].diagnostic.notes,
        ["`a` binds it, but the shader's local signature is `b`"]
    );
}

#[test]
fn what_the_program_associates_is_checked_too() {
    let given = |local: &str| verify("given-by-the-program", &["-s", GLOBAL, "--local", local]);
    given("local.rootsig").succeeds();
    given("shade,cutout=local.rootsig").succeeds();
    given("surfce=local.rootsig").exits(1).says("did you mean `surface`?");
    verify("given-by-the-program", &[]).exits(1).says("error[no-signature]");
    verify("given-by-the-program", &["--local", "local.rootsig"])
        .exits(1)
        .says("with `--signature`");

    let folder = folder("hit-group")
        .with("plain.rootsig", "CBV(b9)")
        .with("ps.dxil", sample("fits/bindless.dxil"));
    short(&folder, &["verify", "rays.dxil", "--local", "shoot=plain.rootsig"])
        .exits(1)
        .says("plain.rootsig:1:1: error[wrong-association]")
        .says("lacks `RootFlags(LOCAL_ROOT_SIGNATURE)`");
    short(&folder, &["verify", "rays.dxil", "--signature", "local.rootsig"])
        .exits(1)
        .says("given as a global");
    let textures = "DescriptorTable(SRV(t0, space = 1))";
    short(&folder, &["verify", "ps.dxil", "-s", textures, "--local", "local.rootsig"])
        .exits(1)
        .says("none of the shaders is a library");
}

#[test]
fn a_librarys_buffers_and_samplers_are_held_to_their_sizes_and_kinds() {
    let folder = folder("given-by-the-program");
    folder.write("local.rootsig", folder.text("local.rootsig").replace("=4", "=3"));
    let global = GLOBAL.replace("s0", "s0, filter = FILTER_COMPARISON_ANISOTROPIC");
    short(&folder, &["verify", "rays.dxil", "-s", &global, "--local", "surface=local.rootsig"])
        .succeeds()
        .says("local.rootsig:1:34: warning[too-few-constants]: the closest-hit shader `shade`")
        .says("warning[sampler-kind]: the miss shader `background`");
}

#[test]
fn one_export_can_be_chosen() {
    let folder = folder("miss-unbound");
    assert_eq!(
        short(&folder, &["verify", "rays.dxil#surface"]).succeeds().stderr,
        "verified 2 of 2 entry points\n"
    );
    short(&folder, &["verify", "rays.dxil", "-E", "background"]).exits(1).says("`sky`");
    short(&folder, &["bindings", "rays.dxil#shad"]).exits(1).says("did you mean `shade`?");
    let chosen = folder.rootsig(&["bindings", "rays.dxil", "-E", "shoot", "--format", "json"]);
    assert_eq!(chosen.succeeds().json()["shaders"].as_array().unwrap().len(), 1);
}

#[test]
fn functions_and_subobjects_are_shown() {
    let library = &bindings(&sample("libraries/hit-group.dxil"))["library"];
    let expected = json!({
        "signatures": [{"name": "everywhere", "scope": "global"}, {"name": "own", "scope": "local"}],
        "hit_groups": [{"name": "surface", "any_hit": "cutout", "closest_hit": "shade", "intersection": null}],
        "associations": [{"name": "own_link", "subobject": "own", "exports": ["surface"]}],
    });
    assert_eq!(*library, expected);
    let shown = folder("hit-group").rootsig(&["inspect", "rays.dxil"]).succeeds();
    for text in [
        "any-hit shader `cutout`\n    t1 in space 1  StructuredBuffer  opacity",
        "own with surface",
    ] {
        assert!(shown.text().contains(text), "{}", shown.text());
    }
}

#[test]
fn explain_shows_each_exports_signatures_and_record() {
    let folder = folder("hit-group");
    let shown = folder.rootsig(&["explain", "rays.dxil"]).succeeds();
    let expected = "\
Export      Kind                        Global      Local  Record
shoot       ray-generation              everywhere  -      32 bytes, stride 32
shade       closest-hit                 everywhere  own    64 bytes, stride 64
cutout      any-hit                     everywhere  own    64 bytes, stride 64
background  miss                        everywhere  -      32 bytes, stride 32
surface     hit group of cutout, shade  everywhere  own    64 bytes, stride 64

everywhere: Global root signature";
    assert!(shown.text().starts_with(expected), "{}", shown.text());
    assert!(shown.text().contains("offset 0: t0 albedo"), "{}", shown.text());
    let document = folder.rootsig(&["explain", "rays.dxil", "--format", "json"]).succeeds().json();
    assert_eq!(document["exports"][4]["record"], json!({"size": 64, "stride": 64}));
    assert_eq!(document["signatures"][1]["parameters"][0]["resources"][0]["name"], "material");
}

#[test]
fn a_library_with_one_signature_still_has_that_ones_json() {
    let run = folder("global-alone").rootsig(&["explain", "rays.dxil", "--format", "json"]);
    let document = run.succeeds().json();
    assert_eq!([&document["cost"], &document["signatures"][0]["cost"]], [10, 10]);
}

#[test]
fn a_work_graphs_record_has_no_identifier() {
    let folder = folder("work-graph");
    let json = |arguments: &[&str]| {
        folder.rootsig(&[arguments, &["--format", "json"]].concat()).succeeds().json()
    };
    let exports = &json(&["explain", "rays.dxil"])["exports"];
    assert_eq!(
        [&exports[0]["record"], &exports[1]["record"]],
        [&json!({"size": 4, "stride": 4}), &json!(null)]
    );
    assert_eq!(json(&["explain", "rays.dxil#own"])["record"]["size"], 4);
    assert_eq!(
        json(&["explain", "rays.dxil#own", "--record", "ray-tracing"])["record"]["size"],
        36
    );
    assert_eq!(json(&["explain", "local.rootsig", "--shader", "rays.dxil"])["record"]["size"], 32);
}

#[test]
fn infer_binds_what_the_local_signatures_leave() {
    for (id, has_material) in [("program-overrides-library", false), ("given-by-the-program", true)]
    {
        let folder = folder(id);
        let inferred = folder.rootsig(&["infer", "rays.dxil"]).succeeds();
        assert_eq!(inferred.text().contains("space = 1"), has_material, "{}", inferred.text());
        folder.rootsig(&["verify", "rays.dxil", "-s", inferred.text()]).succeeds();
    }
    short(&folder("no-register-yet"), &["infer", "rays.dxil"]).exits(1).says("`sky`");
}

#[test]
fn every_truncation_of_the_run_time_data_fails_to_verify() {
    let library = sample("libraries/hit-group.dxil");
    let data = part(&library, *b"RDAT").data;
    for length in 0..data.len() {
        let cut = replace(&library, *b"RDAT", &data[..length]);
        let error = Bindings::of(&Container::parse(&cut).unwrap()).unwrap_err();
        assert!(error.to_string().contains("RDAT, at byte offset"), "{error}");
    }
}

/// Two shaders of the hit group `group`, a miss and a compute shader, which all use b0.
fn module(associations: &[(&str, &[&str])]) -> Module {
    let stages = [
        ("any", Stage::AnyHit),
        ("near", Stage::ClosestHit),
        ("miss", Stage::Miss),
        ("main", Stage::Compute),
    ];
    let shader = |(name, stage): (&str, Stage)| {
        let mut shader = Shader::new(Some(stage));
        shader.name = Some(name.to_owned());
        shader.resources.push(Resource::new(ResourceKind::Cbv, Shape::ConstantBuffer, 0).into());
        shader
    };
    let mut group = HitGroup::new("group");
    group.any_hit = Some("any".to_owned());
    group.closest_hit = Some("near".to_owned());
    let mut library = Library::default();
    library.hit_groups.push(group);
    library.signatures = ["a", "b"].map(|name| Subobject::new(name, Scope::Local)).into();
    for (subobject, exports) in associations {
        let exports = exports.iter().map(|&name| name.to_owned()).collect();
        library.associations.push(Association::new("link", *subobject, exports));
    }
    Module::new(stages.map(shader).into(), Some(library))
}

fn local(text: &str) -> RootSignature {
    compile(&format!("RootFlags(LOCAL_ROOT_SIGNATURE), {text}"))
}

/// The module with its local signatures `a` and `b`, which are numbered 0 and 1.
fn declared<'a>(module: &'a Module, b: &str) -> StateObject<'a> {
    let mut state = StateObject::new(module);
    state.declare("a", Scope::Local, &local("CBV(b0)"));
    state.declare("b", Scope::Local, &local(b));
    state
}

fn locals(state: &StateObject) -> Vec<Option<usize>> {
    state.exports().iter().map(|export| export.local).collect()
}

fn messages(findings: Vec<rootsig_shader::Finding>) -> String {
    findings.iter().map(|finding| format!("{}\n", finding.diagnostic)).collect()
}

#[test]
fn the_program_overrides_the_library_and_a_name_overrides_a_default() {
    let module = module(&[("a", &["group"])]);
    let mut state = declared(&module, "SRV(t0)");
    assert_eq!(locals(&state), [Some(0), Some(0), Some(1), None, Some(0)]);
    state.associate("default", Scope::Local, &local("UAV(u0)"), &[]);
    assert_eq!(locals(&state), [Some(2), Some(2), Some(2), None, Some(2)]);
    state.associate("named", Scope::Local, &local("UAV(u1)"), &["miss".to_owned()]);
    assert_eq!(locals(&state), [Some(2), Some(2), Some(3), None, Some(2)]);
    assert_eq!(state.check_associations(), []);
}

#[test]
fn an_association_with_no_exports_outranks_a_mere_declaration() {
    let module = module(&[("b", &[])]);
    let state = declared(&module, "SRV(t0)");
    assert_eq!(locals(&state), [Some(1), Some(1), Some(1), None, Some(1)]);
    assert_eq!(state.check_associations(), []);
}

#[test]
fn only_signatures_that_differ_are_in_conflict() {
    let by_name: &[(&str, &[&str])] = &[("a", &["group"]), ("b", &["near"])];
    for (associations, how) in
        [(by_name, "by name"), (&[], "by default"), (&[("a", &[]), ("b", &[])], "by default")]
    {
        let module = module(associations);
        assert_eq!(declared(&module, "CBV(b0)").check_associations(), []);
        let said = messages(declared(&module, "SRV(t0)").check_associations());
        assert!(
            said.contains(&format!("`a` and `b`, {how}")) && said.lines().count() == 1,
            "{said}"
        );
    }
}

#[test]
fn defaults_that_reach_no_export_are_in_no_conflict() {
    let module = module(&[]);
    let mut state = declared(&module, "SRV(t0)");
    state.associate(
        "all",
        Scope::Local,
        &local("UAV(u0)"),
        &["group".to_owned(), "miss".to_owned()],
    );
    assert_eq!(state.check_associations(), []);
}

#[test]
fn what_another_library_must_define_is_said_to_be_unverified() {
    let mut module = module(&[("a", &["elsewhere"]), ("shared", &["miss"])]);
    module.shaders[0].imports.push("helper".to_owned());
    module.shaders[3].stage = Some(Stage::Library);
    let said = messages(declared(&module, "CBV(b0)").verify("lib"));
    for text in [
        "calls `helper`",
        "the function `main` in `lib` is not",
        "names `elsewhere`",
        "names `shared`",
    ] {
        assert!(said.contains(text), "{said}");
    }
    assert_eq!(said.matches("warning[not-verified]").count(), said.lines().count(), "{said}");
}

#[test]
fn an_export_that_indexes_a_heap_needs_the_flag_in_its_global_signature() {
    let mut module = module(&[]);
    module.shaders[2].heap_flags = rootsig::RootFlags::SAMPLER_HEAP_DIRECTLY_INDEXED;
    let mut state = StateObject::new(&module);
    state.declare("all", Scope::Global, &compile("CBV(b0)"));
    let said = messages(state.verify("lib"));
    assert!(said.contains("add `RootFlags(SAMPLER_HEAP_DIRECTLY_INDEXED)` to `all`"), "{said}");
}

#[test]
fn static_samplers_are_counted_across_the_signatures() {
    let samplers = |space: u32, count: u32| {
        let each: Vec<String> =
            (0..count).map(|it| format!("StaticSampler(s{it}, space = {space})")).collect();
        each.join(", ")
    };
    let module = module(&[]);
    for (count, is_over) in [(1016, false), (1017, true)] {
        let mut state = StateObject::new(&module);
        state.declare("all", Scope::Global, &compile(&format!("CBV(b0), {}", samplers(0, 1016))));
        state.declare("a", Scope::Local, &local(&samplers(1, count)));
        assert_eq!(messages(state.verify("lib")).contains("2033 static samplers"), is_over);
    }
}

#[test]
fn a_flood_of_warnings_hides_no_error() {
    let sampler = |register: u32| {
        let mut sampler = Resource::new(ResourceKind::Sampler, Shape::Sampler, register);
        sampler.compares = Some(true);
        sampler.into()
    };
    let mut warned = Shader::new(Some(Stage::Miss));
    warned.resources = (0..600).map(sampler).collect();
    let mut unbound = warned.clone();
    unbound.resources.push(sampler(600));
    let module = Module::new(vec![warned, unbound], None);
    let samplers: Vec<String> = (0..600).map(|it| format!("StaticSampler(s{it})")).collect();
    let mut state = StateObject::new(&module);
    state.declare("all", Scope::Global, &compile(&samplers.join(", ")));
    let said = messages(state.verify("lib"));
    assert_eq!(["warning[", "error["].map(|kind| said.matches(kind).count()), [500, 1]);
}
