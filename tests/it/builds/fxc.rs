//! FXC's rules. `fixtures/fxc.jsonl` has what `d3dcompiler_47.dll` 10.0.26100 made of each source.

use serde_json::Value;

use crate::support::{Folder, fixture};

#[test]
fn the_bytes_are_fxcs_and_what_it_refuses_warns() {
    let cases = std::fs::read_to_string(fixture("fxc.jsonl")).unwrap();
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let folder = Folder::new().with("a.hlsl", case["source"].as_str().unwrap());
        let run = folder.rootsig(&["fxc", "/T", "rootsig_1_1", "/E", "RS", "/Fo", "out", "a.hlsl"]);
        let run = run.succeeds();
        let warns = ["not-in-fxc", "empty-macro"].iter().any(|code| run.stderr.contains(code));
        let hex: String = folder.read("out").iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!((!warns).then_some(&*hex), case["container"].as_str(), "{}", case["id"]);
    }
}

#[test]
fn a_profile_of_model_5_means_fxcs_preprocessor() {
    let shader = "#if -1 < 0\n#define RS \"CBV(b6)\"\n#else\n#define RS (\"CBV(b5)\")\n#endif\n\
        [RootSignature(RS)] void main() {}";
    let folder = Folder::new().with("a.hlsl", shader);
    for (profile, text) in [("cs_5_1", "CBV(b5)\n"), ("5_0", "CBV(b5)\n"), ("6_0", "CBV(b6)\n")] {
        let run = folder.rootsig(&["decompile", "a.hlsl", "--profile", profile]).succeeds();
        assert_eq!(run.text(), text, "{profile}");
    }
}

#[test]
fn a_shared_header_is_read_by_each_shaders_own_rules() {
    let folder = Folder::new().with(
        "a.h",
        "#define N 1\n#define tN t2\n#define T(n) t##n\nTexture2D a : register(T(N));",
    );
    for (name, profile, register) in [("dxc", "6_0", "t2"), ("fxc", "5_1", "t1")] {
        let shader = format!(
            "#include \"../a.h\"\n[RootSignature(\"DescriptorTable(SRV({register}))\")]\n\
             float4 main() : SV_Target {{ return a.Load(0); }}"
        );
        folder.write(&format!("{name}/a.hlsl"), shader);
        folder.write(&format!("{name}/rootsig.toml"), format!("profile = '{profile}'"));
    }
    folder.rootsig(&["check", ".", "--deny", "warnings"]).succeeds();
}
