//! `rootsig.toml`, and what it does to a shader.
#![no_main]

use rootsig::diagnostic::Source;
use rootsig_fuzz::{one_header, render};
use rootsig_input::{
    Checker, Config, Generation, Input, Language, Origin, Project, Request, Settings, Tree,
};

const HEADER: &[u8] = b"#define RS \"CBV(b0)\"\n#define OTHER \"SRV(t0)\"";
const SHADER: &str = "#include \"a.hlsli\"
cbuffer Pass : register(b0) { float2 texel; half gain; float3x4 view; };
float4 vs() : SV_Position { return gain; }
float4 ps(float2 uv : UV) : SV_Target { return texel.x; }";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::decode("rootsig.toml", bytes) else { return };
    let settings = match Settings::parse(&source) {
        Ok(settings) => settings,
        Err(errors) => {
            assert!(!errors.is_empty() && errors.iter().all(|it| it.place.span().is_some()));
            return render(errors);
        }
    };
    let mut request = Request::default();
    request.config = Config::Given(Box::new(settings));
    let shader = Origin::Loaded(Input::new("a.hlsl", SHADER));

    let checker = Checker::with_files(request.clone(), Tree::default(), one_header(HEADER));
    checker.examine(&shader, None);
    let project = Project::with_files(request, one_header(HEADER));
    let generated = project.generate(&shader, &Generation::new(Language::Cpp));
    assert_eq!(generated.value.is_none(), generated.reports.iter().any(|it| it.is_error()));
    render(generated.reports);
});
