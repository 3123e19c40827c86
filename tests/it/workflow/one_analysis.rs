//! Every command is a view of one reading of its input.

use crate::support::Folder;

const SHADER: &str = "Texture2D albedo : register(SLOT);
[RootSignature(\"DescriptorTable(SRV(t0, numDescriptors = \" COUNT \"))\")]
float4 main() : SV_Target { return albedo[0]; }";

#[test]
fn every_command_takes_a_pipe() {
    let text = format!("#define SLOT t0\n#define COUNT \"2\"\n{SHADER}");
    let folder = Folder::new().with("a.hlsl", &text);
    let pipes = ["-", "/dev/stdin"];
    for command in [
        &["check"][..],
        &["verify"],
        &["explain"],
        &["bindings"],
        &["infer"],
        &["decompile"],
        &["compile", "--emit", "cpp", "--prefix", "a"],
    ] {
        let wanted = folder.rootsig(&[command, &["a.hlsl"]].concat()).succeeds();
        for pipe in &pipes[..if cfg!(unix) { 2 } else { 1 }] {
            let piped = folder.pipe(
                env!("CARGO_BIN_EXE_rootsig"),
                &[command, &[pipe]].concat(),
                text.as_bytes(),
            );
            assert_eq!(piped.succeeds().stdout, wanted.stdout, "{command:?} {pipe}");
        }
    }
}

#[test]
fn verify_tries_each_variant_and_a_result_must_hold_for_all() {
    let variants = |second: &str| {
        format!(
            "define = ['SLOT=t0', 'COUNT=\"2\"']\n[variants]\nplain = {{}}\nwide = {{ define = ['{second}'] }}"
        )
    };
    let folder = Folder::new().with("a.hlsl", SHADER).with("rootsig.toml", variants("SLOT=t2"));
    folder.rootsig(&["verify", "a.hlsl"]).exits(1).says("in variant `wide`: the pixel shader");
    folder.rootsig(&["compile", "a.hlsl"]).succeeds();
    for command in [
        &["bindings", "a.hlsl"][..],
        &["compile", "a.hlsl", "--emit", "cpp"],
        &["compile", ".", "--all", "--emit", "cpp"],
    ] {
        folder
            .rootsig(command)
            .exits(1)
            .says("`plain` and `wide` give different results")
            .says("--variant");
        folder.rootsig(&[command, &["--variant", "plain"]].concat()).succeeds();
    }
    folder.write("rootsig.toml", variants("COUNT=\"3\""));
    folder.rootsig(&["compile", "a.hlsl"]).exits(1).says("--variant");
}

#[test]
fn check_verifies_a_compiled_shader_as_verify_does() {
    let shader = std::fs::read(crate::support::fixture("shaders/pipeline-ps.dxil")).unwrap();
    let container = rootsig::container::Container::parse(&shader).unwrap();
    let misbound = rootsig_dxil::attach(&container, &crate::support::compile("CBV(b9)"));
    let folder = Folder::new().with("ps.dxil", misbound);
    let [check, verify] = ["check", "verify"]
        .map(|it| folder.rootsig(&[it, "ps.dxil", "--allow", "unbound"]).exits(1));
    assert!(check.stderr.contains("error[unbound]"));
    assert_eq!(check.stderr.matches("error[").count(), verify.stderr.matches("error[").count());
}
