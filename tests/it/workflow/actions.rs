//! Quick fixes, Fix All, the kinds of code action, and the links from codes to their pages.

use serde_json::{Value, json};

use super::client::{Client, edited, strings, whole_file};
use super::shader;
use crate::support::Folder;

const FIX_ALL: &str = "source.fixAll.rootsig";

fn actions(client: &mut Client, name: &str, only: Value) -> Value {
    client.ask("codeAction", name, json!({"range": whole_file(), "context": {"only": only}}))
}

/// A shader once its first quick fix has been made again and again, until nothing is reported.
fn after_quick_fixes(settings: &str, text: &str) -> String {
    let mut client = Client::with(Folder::new().with("rootsig.toml", settings), json!({}));
    let mut text = text.to_owned();
    client.open("a.hlsl", &text);
    for _ in 0..8 {
        if client.codes("a.hlsl").is_empty() {
            return text;
        }
        let found = actions(&mut client, "a.hlsl", json!(["quickfix"]));
        text = edited(&text, &found[0]["edit"]["changes"][client.uri("a.hlsl")]);
        client.replace("a.hlsl", &text);
    }
    panic!("the fixes never end: {text}");
}

#[test]
fn quick_fixes_bring_a_signature_to_fit_its_shader() {
    let lit = |signature: &str| {
        format!(
            "Texture2D a : register(t0); Texture2D b : register(t1); Texture2D c : register(t2);\n\
             cbuffer C : register(b0) {{ float3 tint; }}\n\
             [RootSignature(\"{signature}\")]\n\
             float4 main() : SV_Target {{ return a[0] + b[0] + c[0] + tint.x; }}"
        )
    };
    assert_eq!(
        after_quick_fixes("", &lit("RootConstants(b0, num32BitConstants = 1)")),
        lit(
            "RootConstants(b0, num32BitConstants = 3), DescriptorTable(SRV(t0, numDescriptors = 3))"
        )
    );
}

#[test]
fn quick_fixes_bring_a_sampler_to_what_its_flags_need() {
    let text = shader("StaticSampler(s0, flags = NON_NORMALIZED_COORDINATES)");
    let fixed = after_quick_fixes("target = '1.2'", &text);
    for kept in ["NON_NORMALIZED_COORDINATES", "addressV = TEXTURE_ADDRESS_CLAMP", "maxLOD = 0.0"] {
        assert!(fixed.contains(kept), "{fixed}");
    }
}

#[test]
fn lost_lines_are_joined_to_their_macro() {
    for (broken, joined) in [
        ("\"CBV(b0), \"\n  \"SRV(t0)\"\n", "\"CBV(b0), \" \\\n  \"SRV(t0)\"\n"),
        (
            "\"CBV(b0), \"\r\n\r\n\t\"SRV(t0), \" // Data\r\n\t\"UAV(u0)\" // Last\r\nint x;",
            "\"CBV(b0), \" \\\r\n \\\r\n\t\"SRV(t0), \" /* Data */ \\\r\n\t\"UAV(u0)\" // Last\r\nint x;",
        ),
        (
            "\"CBV(b0), \" // Frame \\\n  \"SRV(t0), \" \\\n  \"UAV(u0)\"\n",
            "\"CBV(b0), \" /* Frame */ \\\n  \"SRV(t0), \" \\\n  \"UAV(u0)\"\n",
        ),
    ] {
        let [broken, joined] = [broken, joined].map(|text| format!("#define RS {text}"));
        assert_eq!(after_quick_fixes("", &broken), joined);
    }
}

#[test]
fn no_fix_edits_a_literal_that_another_element_shares() {
    let macros = "#define R \"b0\"\n#define VS \"SHADER_VISIBILITY_VERTEX\"\n\
                  ByteAddressBuffer data : register(t0);";
    for (signature, code) in [
        (r#"CBV(" R "), CBV(" R ")"#, "overlap"),
        (r#"CBV(b0, visibility = " VS "), SRV(t0, visibility = " VS ")"#, "unbound"),
    ] {
        let mut client = Client::new();
        let main = "float4 main() : SV_Target { return data.Load(0); }";
        client.open("a.hlsl", &format!("{macros}\n[RootSignature(\"{signature}\")] {main}"));
        assert!(client.codes("a.hlsl").contains(&code.to_owned()));
        let titles = super::client::strings(&actions(&mut client, "a.hlsl", Value::Null), "/title");
        assert!(titles.iter().all(|title| title.starts_with("Allow ")), "{titles:?}");
    }
}

#[test]
fn fix_all_agrees_with_the_command_and_makes_no_suggestion() {
    let text = shader("CBV(B0, visibilty = D3D12_SHADER_VISIBILITY_PIXEL) SRV(t0), SRV(t0)");
    let mut client = Client::with(Folder::new().with("a.hlsl", &text), json!({}));
    client.open("a.hlsl", &text);
    let found = actions(&mut client, "a.hlsl", json!(["source.fixAll"]));
    let fixed = edited(&text, &found[0]["edit"]["changes"][client.uri("a.hlsl")]);
    assert_eq!(fixed, shader("CBV(b0, visibility = SHADER_VISIBILITY_PIXEL), SRV(t0), SRV(t0)"));
    client.folder.rootsig(&["check", "--fix", "a.hlsl"]).exits(1);
    assert_eq!(fixed, client.folder.text("a.hlsl"));

    client.replace("a.hlsl", &fixed);
    assert_eq!(actions(&mut client, "a.hlsl", json!(["source.fixAll"])), json!([]));
}

#[test]
fn fix_all_leaves_other_files_alone() {
    let folder = Folder::new().with("rs.hlsli", "#define MORE \"SRV(T0)\"");
    let mut client = Client::with(folder, json!({}));
    client.open("a.hlsl", "#include \"rs.hlsli\"\n[RootSignature(\"CBV(B0), \" MORE)] void f() {}");
    let changes = actions(&mut client, "a.hlsl", json!([FIX_ALL]))[0]["edit"]["changes"].take();
    assert_eq!(changes.as_object().unwrap().keys().collect::<Vec<_>>(), [&client.uri("a.hlsl")]);
}

#[test]
fn only_the_kinds_that_are_asked_for_are_given() {
    let mut client = Client::new();
    client.open("a.rootsig", "CBV(B0), SRV(T0)");
    for (only, kinds) in [
        (Value::Null, &["quickfix"; 2][..]),
        (json!(["quickfix"]), &["quickfix"; 2]),
        (json!(["source"]), &[FIX_ALL]),
        (json!(["quickfix", "source.fixAll"]), &["quickfix", "quickfix", FIX_ALL]),
        (json!(["refactor", "quick", "source.fixAll.other", "source.organizeImports"]), &[]),
    ] {
        assert_eq!(strings(&actions(&mut client, "a.rootsig", only), "/kind"), kinds);
    }
}

#[test]
fn actions_keep_to_what_the_client_takes() {
    let offered = |support: Value| {
        let capabilities = json!({"textDocument": {"codeAction": support}});
        let mut client = Client::with(Folder::new(), capabilities);
        client.open("a.rootsig", "CBV(B0), SRV(T0)");
        actions(&mut client, "a.rootsig", Value::Null)
    };
    assert_eq!(offered(json!({})), json!([]));
    let kinds = json!({"codeActionKind": {"valueSet": ["quickfix", "source"]}});
    let found = offered(json!({"codeActionLiteralSupport": kinds}));
    assert_eq!(strings(&found, "/kind"), ["quickfix", "quickfix", FIX_ALL]);
    assert_eq!(found[0].get("isPreferred"), None);
}

#[test]
fn a_code_links_to_its_page_where_the_client_says_that_is() {
    for can_link in [true, false] {
        let mut client = Client::uninitialized(Folder::new());
        let support = json!({"publishDiagnostics": {"codeDescriptionSupport": can_link}});
        let options = json!({"codeLink": "file:///manual/diagnostics.html#{code}"});
        let params =
            json!({"capabilities": {"textDocument": support}, "initializationOptions": options});
        client.request("initialize", params);
        client.notify("initialized", json!({}));
        client.open("a.rootsig", "CBV(b0), CBV(b0)");
        assert_eq!(
            client.diagnostics("a.rootsig")[0]["codeDescription"]["href"].as_str(),
            can_link.then_some("file:///manual/diagnostics.html#overlap")
        );
    }
}
