//! Which signature each entry point gets, and how they are counted.

use serde_json::{Value, json};

use super::client::{Client, strings, whole_file};
use super::findings;
use crate::support::{Folder, compile};

const SIGNATURES: &str = "#define POST \"DescriptorTable(SRV(t0))\"\n#define MESH \"CBV(b3), DescriptorTable(SRV(t5))\"\n";
const PIXEL: &str =
    "Texture2D albedo : register(t5);\nfloat4 main() : SV_Target { return albedo.Load(0); }\n";
const VERTEX: &str = "cbuffer Frame : register(b3) { float4 corner; };\nfloat4 vs() : SV_Position { return corner; }\n";

fn project(settings: &str) -> Folder {
    Folder::new()
        .with("rs.hlsli", SIGNATURES)
        .with("rootsig.toml", settings)
        .with("post/a.hlsl", PIXEL)
}

fn signed(signature: &str) -> String {
    PIXEL.replace("float4 main", &format!("[RootSignature({signature})] float4 main"))
}

/// Each entry point, as `file#name status by signature`.
fn shaders(folder: &Folder) -> Vec<String> {
    let listed = folder.rootsig(&["list", "--shaders", ".", "--format", "json"]).succeeds().json();
    let brief = |it: &Value| {
        let [file, name, status, by, signature] = ["file", "name", "status", "by", "signature"]
            .map(|key| it[key].as_str().unwrap_or("-"));
        format!("{file}#{name} {status} {by} {signature}").replace('\\', "/")
    };
    listed.as_array().unwrap().iter().map(brief).collect()
}

#[test]
fn the_first_rule_that_applies_gives_the_signature() {
    let include = "#include \"rs.hlsli\"\n";
    let folder =
        project("[[shaders]]\nfiles = ['POST\\*.hlsl', 'own.hlsl']\nsignature = 'rs.hlsli#MESH'")
            .with("own.hlsl", signed("\"SRV(t9)\""))
            .with("pair.hlsl", format!("{include}{VERTEX}{}", signed("MESH")))
            .with("sight.hlsl", format!("#define RS \"CBV(b3),\"\n{VERTEX}"))
            .with("two.hlsl", format!("{include}{PIXEL}"));
    assert_eq!(
        shaders(&folder),
        [
            "own.hlsl#main verified attribute own.hlsl#main",
            "pair.hlsl#vs verified pipeline pair.hlsl#MESH",
            "pair.hlsl#main verified attribute pair.hlsl#MESH",
            "post/a.hlsl#main verified settings rs.hlsli#MESH",
            "sight.hlsl#vs verified assumed sight.hlsl#RS",
            "two.hlsl#main unchecked - -",
        ]
    );
    assert_eq!(
        findings(&folder, &[]),
        ["own.hlsl:1 warning unbound", "two.hlsl:3 note unchecked-shader"]
    );
    folder.rootsig(&["check"]).succeeds().says("verified 5 of 6 entry points\n");
    folder
        .rootsig(&["verify", "."])
        .exits(1)
        .says("error[unbound]")
        .says("verified 5 of 6 entry points\n");
    folder.rootsig(&["check", "two.hlsl", "--deny", "unchecked-shader"]).exits(1);
}

#[test]
fn an_assumed_signature_is_called_that() {
    let folder = Folder::new().with("a.hlsl", format!("#define RS \"CBV(b0)\"\n{PIXEL}"));
    folder.rootsig(&["check"]).succeeds().says("under `RS`, which is assumed");
    folder.write("rootsig.toml", "[[shaders]]\nfiles = ['*']\nsignature = false");
    let run =
        folder.rootsig(&["check", "--deny", "warnings", "--deny", "unchecked-shader"]).succeeds();
    assert!(!run.stderr.contains("entry point"), "{}", run.stderr);
}

#[test]
fn later_entries_win_key_by_key() {
    let folder = project(
        "[[shaders]]\nfiles = ['**']\nsignature = 'rs.hlsli#POST'\ndefine = ['SLOT=t5']
         [[shaders]]\nfiles = ['mesh/**']\nsignature = 'rs.hlsli#MESH'
         [[shaders]]\nfiles = ['post/old.hlsl']\nlints = { unbound = 'allow' }",
    );
    let text = PIXEL.replace("t5", "SLOT");
    let folder = folder.with("mesh/deep/b.hlsl", &text).with("post/old.hlsl", &text);
    assert_eq!(findings(&folder, &[]), ["post/a.hlsl:1 warning unbound"]);
}

#[test]
fn entry_names_the_functions_and_can_give_each_its_own_signature() {
    let text =
        format!("{PIXEL}{VERTEX}float4 helper() : SV_Target {{ return 0; }}\nvoid odd(int i) {{}}");
    let folder = project(
        "[[shaders]]\nfiles = 'post/*'\nentry = ['main', 'odd']\nsignature = 'rs.hlsli#MESH'
         [[shaders]]\nfiles = 'post/*'\nentry = 'vs'\nsignature = 'rs.hlsli#POST'",
    );
    let mut listed = shaders(&folder.with("post/a.hlsl", text));
    listed.sort();
    assert_eq!(
        listed,
        [
            "post/a.hlsl#main verified settings rs.hlsli#MESH",
            "post/a.hlsl#odd verified settings rs.hlsli#MESH",
            "post/a.hlsl#vs verified settings rs.hlsli#POST",
        ]
    );
}

#[test]
fn a_define_overrides_an_attribute_where_its_macro_is_defined() {
    let folder = project("compiler-args = '-rootsig-define POST'")
        .with("b.hlsl", format!("#include \"rs.hlsli\"\n{}", signed("MESH")))
        .with("c.hlsl", signed("\"DescriptorTable(SRV(t5))\""));
    assert_eq!(
        findings(&folder, &[]),
        ["b.hlsl:2 warning unbound", "post/a.hlsl:2 note unchecked-shader"]
    );
    folder.rootsig(&["check"]).says("`-rootsig-define` names `POST`, which is not defined here");
    let blob = folder.rootsig(&["compile", "b.hlsl"]).succeeds().stdout;
    assert_eq!(blob, compile("DescriptorTable(SRV(t0))").container());
}

#[test]
fn a_shader_is_verified_in_each_of_its_pipelines() {
    let folder = project(
        "[[pipelines]]\nshaders = ['v.hlsl#vs', 'post/a.hlsl']\nsignature = 'rs.hlsli#MESH'
         [[pipelines]]\nshaders = ['v.hlsl', 'p.hlsl']",
    );
    let folder =
        folder.with("v.hlsl", VERTEX).with("p.hlsl", signed("\"DescriptorTable(SRV(t5))\""));
    assert_eq!(findings(&folder, &[]), ["v.hlsl:1 warning unbound"]);
    folder.rootsig(&["check"]).says("verified 3 of 3");
}

#[test]
fn a_signature_takes_names_from_the_shaders_that_get_it_in_other_files() {
    let signature = "\"CBV(b3), DescriptorTable(SRV(t5))\"";
    let folder = project(
        "[[pipelines]]\nshaders = ['v.hlsl', 'p.hlsl']
         [[shaders]]\nfiles = ['post/*']\nsignature = 'rs.hlsli#MESH'",
    );
    let folder = folder.with("v.hlsl", VERTEX).with("p.hlsl", signed(signature));
    for (input, names) in [
        ("p.hlsl", &["Frame", "albedo"][..]),
        ("v.hlsl", &["Frame", "albedo"]),
        ("rs.hlsli#MESH", &["albedo"]),
        ("post/a.hlsl", &["albedo"]),
    ] {
        for command in [&["explain", input][..], &["compile", input, "--emit", "cpp"]] {
            let run = folder.rootsig(command).succeeds();
            assert!(
                names.iter().all(|name| run.text().contains(name)),
                "{command:?}: {}",
                run.text()
            );
        }
    }
    folder
        .rootsig(&["compile", "p.hlsl", "--emit", "cpp", "-o", "p.hpp", "--depfile", "p.d"])
        .succeeds();
    assert!(folder.text("p.d").contains("v.hlsl"));
}

#[test]
fn a_blob_that_an_engine_saved_checks_source_and_compiled_shaders() {
    let folder = project("[[shaders]]\nfiles = ['post/*']\nsignature = 'saved/post.bin'")
        .with("saved/post.bin", compile("CBV(b0)").container())
        .with(
            "post/b.dxil",
            std::fs::read(crate::support::fixture("shaders/pipeline-vs.dxil")).unwrap(),
        );
    assert_eq!(findings(&folder, &[]), ["post/a.hlsl:1 warning unbound"]);
    folder.rootsig(&["verify", "post/b.dxil"]).exits(1).says("post.bin").says("error[unbound]");
}

#[test]
fn what_the_settings_name_in_vain_is_reported_there_with_what_was_meant() {
    let section = |keys: &str| format!("[[shaders]]\nfiles = ['post/*.hlsl']\n{keys}");
    for (settings, finding, advice) in [
        (
            section("").replace("post", "psot"),
            "2 warning unmatched-pattern",
            "did you mean `post`?",
        ),
        (section("").replace("post/", ""), "2 warning unmatched-pattern", "begin it with `**/`"),
        (section("").replace("post/", "!"), "2 error config", "cannot leave files out"),
        (section("").replace("*", "{a,b}{a,b}{a,b}"), "2 error config", "exceeds the limit"),
        (section("signature = 'rs.hlsli#PSOT'"), "3 error config", "did you mean `POST`?"),
        (section("signature = 'sr.hlsli#POST'"), "3 error config", "did you mean `rs.hlsli`?"),
        (section("signature = 'rs.hlsli'"), "3 error config", "`#NAME` after the path"),
        (section("signature = true"), "3 error config", "a name in quotes"),
        (section("signature = '.'"), "3 error config", "folder"),
        (section("signatur = false"), "3 error config", "did you mean `signature`?"),
        (section("entry = ['mian']"), "3 error config", "did you mean `main`?"),
        (section("lints = { unbond = 'allow' }"), "3 error config", "did you mean `unbound`?"),
        ("[shaders]\nfiles = ['*']".to_owned(), "1 error config", "write `[[shaders]]`"),
        ("[[shaders]]\nsignature = false".to_owned(), "1 error config", "needs `files"),
        (
            "[[pipelines]]\nshaders = ['post/a.hlsl#mian']".to_owned(),
            "2 error config",
            "did you mean `main`?",
        ),
        (
            "[[pipelines]]\nshaders = ['post/a.hlsl', 'post/a.hlsl']".to_owned(),
            "2 error config",
            "no one pipeline",
        ),
    ] {
        let folder = project(&settings);
        let found = findings(&folder, &["--allow", "unchecked-shader"]);
        assert_eq!(found, [format!("rootsig.toml:{finding}")], "{settings}");
        folder.rootsig(&["check"]).says(advice);
    }
}

#[test]
fn a_missing_header_or_a_broken_signature_leaves_an_entry_point_partial() {
    let folder = Folder::new()
        .with("a.hlsl", format!("#include \"gone.h\"\n{}", signed("\"DescriptorTable(SRV(t5))\"")))
        .with("b.hlsl", signed("\"SRV(u5)\""));
    assert_eq!(
        shaders(&folder),
        ["a.hlsl#main partial attribute a.hlsl#main", "b.hlsl#main partial attribute b.hlsl#main"]
    );
}

#[test]
fn verify_names_a_missing_header_that_could_hold_the_signature() {
    let folder = Folder::new().with("a.hlsl", format!("#include \"gone.h\"\n{PIXEL}"));
    folder.rootsig(&["verify", "."]).exits(1).says("cannot find the include `gone.h`");
    folder.write("rootsig.toml", "[[shaders]]\nfiles = ['a.hlsl']\nsignature = false");
    assert!(!folder.rootsig(&["verify", "."]).succeeds().stderr.contains("gone.h"));
}

#[test]
fn an_entry_point_in_a_header_counts_for_each_includer_and_is_reported_once() {
    let folder = Folder::new().with("body.hlsli", signed("\"CBV(b0)\""));
    let folder = ["a.hlsl", "b.hlsl"]
        .iter()
        .fold(folder, |it, name| it.with(name, "#include \"body.hlsli\""));
    for command in [&["check"][..], &["check", "body.hlsli"], &["verify", "."]] {
        let run = folder
            .rootsig(command)
            .says("verified 2 of 2")
            .says("holds for 1 other entry point too");
        assert_eq!(run.stderr.matches("[unbound]").count(), 1, "{}", run.stderr);
    }
}

#[test]
fn the_editor_follows_the_settings_and_says_why() {
    let settings = "[[shaders]]\nfiles = ['post/*']\nsignature = 'rs.hlsli#POST'";
    let mut client = Client::with(project(settings), json!({}));
    client.open("post/a.hlsl", PIXEL);
    assert_eq!(client.codes("post/a.hlsl"), ["unbound"]);
    let at_main = json!({"position": {"line": 1, "character": 8}});
    let hover = client.ask("hover", "post/a.hlsl", at_main)["contents"].to_string();
    assert!(hover.contains("It gets `POST`, by `rootsig.toml`"), "{hover}");

    let actions =
        client.ask("codeAction", "post/a.hlsl", json!({"range": whole_file(), "context": {}}));
    assert!(
        strings(&actions, "/title").contains(&"Allow `unbound` on this line".to_owned()),
        "{actions}"
    );
    client.open("rs.hlsli", &SIGNATURES.replace("t0", "t5"));
    assert_eq!(client.codes("post/a.hlsl"), [""; 0]);
    client.open("rootsig.toml", &settings.replace("post/", "psot/"));
    assert_eq!(client.codes("rootsig.toml"), ["unmatched-pattern"]);
}

#[test]
fn a_stage_with_a_signature_of_its_own_must_fit_its_pipelines_too() {
    let settings = "[[pipelines]]\nshaders = ['v.hlsl', 'p.hlsl']\nsignature = 'p.rootsig'";
    let folder = Folder::new()
        .with("rootsig.toml", settings)
        .with("p.rootsig", "CBV(b3)")
        .with("v.hlsl", VERTEX)
        .with("p.hlsl", signed("\"DescriptorTable(SRV(t5))\""));
    folder.rootsig(&["check"]).says("`albedo` is not bound").says("1 warning; verified 2 of 2");
}

#[test]
fn shaders_that_the_settings_name_are_not_skipped_in_silence() {
    for (settings, path) in [
        ("[[pipelines]]\nshaders = ['v.hlsl', 'Debug/p.hlsl']", "Debug/p.hlsl"),
        ("[[shaders]]\nfiles = ['Debug/*.hlsl']", "Debug/p.hlsl"),
        ("[[shaders]]\nfiles = ['*.psh']", "p.psh"),
    ] {
        let folder = Folder::new()
            .with("rootsig.toml", settings)
            .with(".gitignore", "Debug/")
            .with("v.hlsl", VERTEX)
            .with(path, signed("\"CBV(b3)\""));
        folder.rootsig(&["check"]).says("these shaders are not verified");
        let named = folder.rootsig(&["check", ".", path]).says("`albedo` is not bound");
        assert!(!named.stderr.contains("these shaders"), "{}", named.stderr);
    }
}

#[test]
fn an_entry_point_that_a_test_of_the_profile_hides_is_reported() {
    let test = "#if __SHADER_TARGET_STAGE == __SHADER_STAGE_PIXEL";
    let text = format!("{test}\n{}#endif\n{VERTEX}", signed("\"CBV(b3)\""));
    let folder = Folder::new().with("a.hlsl", text);
    for arguments in [&["check"][..], &["check", "--profile", "6_6"], &["verify", "."]] {
        folder.rootsig(arguments).says("warning[not-verified]: an entry point that depends on");
    }
    folder.rootsig(&["check", "--profile", "ps_6_6"]).says("`albedo` is not bound");
}

#[test]
fn a_pixel_shader_that_only_drops_pixels_is_found_with_its_stage() {
    for (name, body) in [("PSMain", "clip(uv.x);"), ("psShadow", "if (uv.x < 0) discard;")] {
        let text = format!("void {name}(float2 uv : UV) {{ {body} }}\n{VERTEX}");
        let listed = Folder::new().with("a.hlsl", text);
        let listed = listed.rootsig(&["list", "--shaders", "--format", "json"]).succeeds().json();
        assert_eq!([&listed[0]["name"], &listed[0]["stage"]], [name, "pixel"]);
    }
}

#[test]
fn an_export_that_is_left_to_the_program_says_what_it_lacks() {
    let text = "GlobalRootSignature scene = { \"UAV(u0)\" };\nRWByteAddressBuffer image : register(u1);\n\
                [shader(\"raygeneration\")] void shoot() { image.Store(0, 1); }";
    Folder::new().with("a.hlsl", text).rootsig(&["check"]).says("`image` is not bound, unless");
}
