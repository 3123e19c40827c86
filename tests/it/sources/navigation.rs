//! Hover, definitions, references, hints and the outline, as any editor gets them.

use rootsig::diagnostic::Location;
use rootsig_ide::{File, Heading, HintKind, Snapshot};
use rootsig_input::Input;

const LIT: &str = r#"#define SAMPLERS "StaticSampler(s0)"
#define RS "CBV(b0), " \
    "DescriptorTable(UAV(u0), SRV(t2, numDescriptors = 4), visibility = SHADER_VISIBILITY_PIXEL), " \
    SAMPLERS
cbuffer Frame : register(b0) { float time; };
Texture2D albedo : register(t3);
Texture2D layers[2] : register(t4);
Texture2D spare : register(t2);
Texture2D stray : register(t9);
SamplerState bilinear : register(s0);
[RootSignature(RS)]
float4 main() : SV_Target {
    return albedo.Sample(bilinear, time) + layers[1][0] + stray[0];
}
"#;

fn with_file<T>(text: &str, ask: impl FnOnce(&File) -> T) -> T {
    ask(&Snapshot::standalone(Input::new("a.hlsl", text), Default::default()).0.file())
}

/// Just inside the first place that has these words.
fn cursor(text: &str, words: &str) -> usize {
    text.find(words).unwrap() + 1
}

fn hover(text: &str, words: &str) -> String {
    with_file(text, |file| file.hover(cursor(text, words)).unwrap().1.to_plain())
}

fn spelt(place: &Location) -> String {
    place.source().text()[place.span().unwrap().range()].to_owned()
}

fn definitions(text: &str, words: &str) -> Vec<String> {
    let found = with_file(text, |file| file.definitions(cursor(text, words)));
    found.iter().flat_map(|(_, places)| places).map(spelt).collect()
}

fn references(text: &str, words: &str) -> Vec<String> {
    with_file(text, |file| file.references(cursor(text, words))).iter().map(spelt).collect()
}

/// The lines that have a hint of this kind, with each hint in its place.
fn hinted(text: &str, kind: HintKind) -> Vec<String> {
    let mut text = text.to_owned();
    for hint in with_file(&text, |file| file.hints()).iter().rev().filter(|it| it.kind == kind) {
        text.insert_str(hint.offset, &format!("«{}»", hint.label));
    }
    text.lines().filter(|line| line.contains('«')).map(str::to_owned).collect()
}

/// Each heading's name, and then those inside it in braces.
fn outline(text: &str) -> String {
    fn names(headings: &[Heading]) -> String {
        let name = |it: &Heading| match it.children.is_empty() {
            true => it.name.clone(),
            false => format!("{} {{ {} }}", it.name, names(&it.children)),
        };
        headings.iter().map(name).collect::<Vec<_>>().join(", ")
    }
    names(&with_file(text, |file| file.outline()))
}

#[test]
fn a_register_tells_its_parameter_offset_and_visibility() {
    let albedo = "`Texture2D albedo`: t3\n\n\
                  - Parameter 1, offset 2, pixel: `SRV(t2)` in `RS`, for `main`";
    assert_eq!(hover(LIT, "register(t3)"), albedo);
    assert_eq!(hover(LIT, "albedo :"), albedo);
    for (words, line) in [
        ("register(b0)", "- Parameter 0, all stages: `CBV(b0)` in `RS`, for `main`"),
        ("register(s0)", "- Static sampler, all stages: `StaticSampler(s0)` in `RS`, for `main`"),
        ("register(t9)", "- Not bound by `RS`, for `main`"),
        ("register(t2)", "No entry point here uses it."),
    ] {
        assert_eq!(hover(LIT, words).lines().last(), Some(line));
    }
}

#[test]
fn a_register_leads_to_its_range() {
    assert_eq!(definitions(LIT, "register(t3)"), ["SRV(t2, numDescriptors = 4)"]);
    assert_eq!(definitions(LIT, "Frame"), ["CBV(b0)"]);
    assert_eq!(definitions(LIT, "register(s0)"), ["StaticSampler(s0)"]);
    assert!(definitions(LIT, "register(t9)").is_empty());
    assert!(definitions(LIT, "float time").is_empty());
}

#[test]
fn a_range_lists_its_resources_and_finds_them() {
    let listed = "Resources:\n\n\
                  - `Texture2D spare`: t2, offset 1, unused\n\
                  - `Texture2D albedo`: t3, offset 2\n\
                  - `Texture2D layers`: t4-t5, offset 3";
    let registers = ["register(t3)", "register(t4)", "register(t2)"];
    for words in ["SRV(t2", "DescriptorTable"] {
        assert!(hover(LIT, words).ends_with(listed), "{}", hover(LIT, words));
        assert_eq!(references(LIT, words), registers);
    }
    assert_eq!(references(LIT, "register(t4)"), registers);
    assert!(references(LIT, "UAV(u0").is_empty());
}

#[test]
fn declarations_have_hints() {
    assert_eq!(
        hinted(LIT, HintKind::Binding),
        [
            "cbuffer Frame : register(b0)«parameter 0, all stages» { float time; };",
            "Texture2D albedo : register(t3);«parameter 1, offset 2, pixel»",
            "Texture2D layers[2] : register(t4);«parameter 1, offset 3, pixel»",
            "Texture2D spare : register(t2);«parameter 1, offset 1, pixel»",
            "SamplerState bilinear : register(s0);«static sampler, all stages»",
        ]
    );
}

#[test]
fn a_macro_or_an_attribute_shows_the_layout_and_leads_to_the_macro() {
    for words in ["RS \"CBV", "RS)]", "RootSignature("] {
        let layout = hover(LIT, words);
        assert!(layout.starts_with("The layout of `RS`:"), "{layout}");
        assert!(layout.contains("albedo") && !layout.contains("spare"), "{layout}");
        assert_eq!(definitions(LIT, words), ["RS"]);
    }
    assert!(hover(LIT, "SAMPLERS\ncbuffer").starts_with("The layout of `RS`:"));
    let uses = with_file(LIT, |file| file.references(cursor(LIT, "RS \"C")));
    assert_eq!(uses[0].span().unwrap().start(), LIT.find("RS)]").unwrap());
}

#[test]
fn a_macro_that_is_left_out_shows_its_own_layout_and_binds_nothing() {
    let text = "#if OLD\n#define RS \"UAV(u7)\"\n#else\n#define RS \"SRV(t0)\"\n#endif\n\
                RWByteAddressBuffer data : register(u7);";
    assert!(hover(text, "RS \"UAV").contains("UAV u7"));
    assert!(definitions(text, "data").is_empty());
}

#[test]
fn each_stage_finds_its_own_range() {
    let text = r#"#define RS "SRV(t0, visibility = SHADER_VISIBILITY_VERTEX), SRV(t0, visibility = SHADER_VISIBILITY_PIXEL)"
Buffer<float4> points : register(t0);
Buffer<float4> colours : register(t0);
[RootSignature(RS)] float4 vs() : SV_Position { return points[0]; }
[RootSignature(RS)] float4 ps() : SV_Target { return colours[0]; }"#;
    assert_eq!(definitions(text, "points"), ["SRV(t0, visibility = SHADER_VISIBILITY_VERTEX)"]);
    assert_eq!(definitions(text, "colours"), ["SRV(t0, visibility = SHADER_VISIBILITY_PIXEL)"]);
}

#[test]
fn a_resource_is_looked_for_in_its_users_signatures_alone() {
    let text = r#"RWBuffer<int> both : register(u1);
RWBuffer<int> one : register(u0);
[RootSignature("DescriptorTable(UAV(u0, numDescriptors = 2))")]
[numthreads(1, 1, 1)] void a() { both[0] = one[0]; }
[RootSignature("UAV(u0), UAV(u1)")]
[numthreads(1, 1, 1)] void b() { both[0] = 0; }"#;
    assert_eq!(definitions(text, "both"), ["UAV(u0, numDescriptors = 2)", "UAV(u1)"]);
    assert_eq!(definitions(text, "one"), ["UAV(u0, numDescriptors = 2)"]);
}

#[test]
fn a_shader_without_an_attribute_is_held_against_the_macros() {
    let text = "#define RS \"CBV(b1), SRV(t0)\"\nByteAddressBuffer data : register(t0);\n\
                float4 main() : SV_Target { return data.Load(0); }";
    assert_eq!(definitions(text, "data"), ["SRV(t0)"]);
    assert!(hover(text, "data").ends_with("the build decides which they get."));
}

#[test]
fn a_library_has_its_global_and_local_signatures() {
    let text = r#"GlobalRootSignature global = { "UAV(u0)" };
LocalRootSignature local = { "CBV(b0), CBV(b1)" };
RWByteAddressBuffer output : register(u0);
cbuffer Sky : register(b1) { uint colour; }
struct Payload { uint value; };
[shader("miss")] void miss(inout Payload p) { output.Store(0, colour); }"#;
    assert_eq!(
        hinted(text, HintKind::Binding),
        [
            "RWByteAddressBuffer output : register(u0);«parameter 0, all stages»",
            "cbuffer Sky : register(b1)«parameter 1, record byte 40» { uint colour; }",
        ]
    );
}

#[test]
fn a_declaration_from_a_macro_is_found_at_the_macros_use() {
    let text = "#define TEXTURE(name, n) Texture2D name : register(t##n)\nTEXTURE(albedo, 1);\n\
                [RootSignature(\"DescriptorTable(SRV(t0, numDescriptors = 2))\")]\n\
                float4 main() : SV_Target { return albedo[0]; }";
    assert_eq!(
        hinted(text, HintKind::Binding),
        ["TEXTURE(albedo, 1);«parameter 0, offset 1, all stages»"]
    );
    assert_eq!(references(text, "SRV"), ["TEXTURE(albedo, 1)"]);
}

#[test]
fn a_signature_with_a_mistake_is_still_navigated() {
    let text = LIT.replace("CBV(b0), ", "CBV(b0, spcae = 0) ");
    assert_eq!(definitions(&text, "register(t3)"), ["SRV(t2, numDescriptors = 4)"]);
    assert!(hover(&text, "RS)]").contains("as far as its errors let it be read"));
}

#[test]
fn the_cost_follows_the_whole_declaration() {
    let text = r#"#define RS "CBV(b0)" // Shared.
[RootSignature(RS)] void a() {}
[RootSignature("SRV(t0), UAV(u0)")] void b() {}
GlobalRootSignature global = { "DescriptorTable(SRV(t0))" };"#;
    assert_eq!(
        hinted(text, HintKind::Cost),
        [
            r#"#define RS "CBV(b0)"«2 of 64 DWORDs» // Shared."#,
            r#"[RootSignature("SRV(t0), UAV(u0)")]«4 of 64 DWORDs» void b() {}"#,
            r#"GlobalRootSignature global = { "DescriptorTable(SRV(t0))" };«1 of 64 DWORDs»"#,
        ]
    );
}

#[test]
fn the_outline_has_macros_by_their_own_names_among_the_functions() {
    assert_eq!(
        outline(LIT),
        "SAMPLERS { StaticSampler(s0) }, \
         RS { CBV(b0), DescriptorTable { UAV(u0), SRV(t2) } }, Frame, main { RootSignature(RS) }"
    );
    assert_eq!(outline("float4 main() : SV_Target { return 0; }"), "");
}

/// An editor pins the first line of each heading that spans the cursor.
#[test]
fn the_outline_spans_each_function_whatever_surrounds_it() {
    let declarations = r#"#define RS "CBV(b0)"
static const float weights[] = { 1, 2 };
static const float3 up = float3(0, 1, 0);
namespace noise { struct Seed : Base { uint next() { return 0; } }; }
template <typename T = float> T twice(T x) { if (x) { return x; } }
cbuffer Frame : register(b0) { float time; }
enum class Mode : uint { A, B };
#if FAST
[numthreads(8, 8, 1)] void fill(uint2 id : SV_DispatchThreadID) {
#else
void fill() {
#endif
}
float4 last() : SV_Target { return "}"; /* } */ }"#;
    assert_eq!(
        outline(declarations),
        "RS { CBV(b0) }, noise { Seed { next } }, twice, Frame, Mode, fill, last"
    );
    let last = with_file(declarations, |file| file.outline()).pop().unwrap();
    assert_eq!(&declarations[last.span.range()], declarations.lines().last().unwrap());
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let saved = format!("\u{FEFF}// é😀\n{LIT}").replace('\n', "\r\n");
    let read = &saved['\u{FEFF}'.len_utf8()..];
    let found = with_file(&saved, |file| file.definitions(cursor(read, "register(t3)")));
    assert_eq!(spelt(&found.unwrap().1[0]), "SRV(t2, numDescriptors = 4)");
    assert_eq!(outline(&saved), outline(LIT));
    assert_eq!(hinted(read, HintKind::Binding), hinted(LIT, HintKind::Binding));
}

#[test]
fn every_answer_lies_in_the_file_while_it_is_typed() {
    let mut answers = 0;
    for end in (0..LIT.len()).step_by(3) {
        // What follows the cursor is there too, but for a few characters.
        for text in [&LIT[..end], &[&LIT[..end], &LIT[LIT.len().min(end + 4)..]].concat()] {
            with_file(text, |file| {
                let cursors = [0, end.saturating_sub(4), end, text.len()];
                let mut spans = Vec::new();
                for cursor in cursors {
                    spans.extend(file.hover(cursor).map(|it| it.0));
                    spans.extend(file.definitions(cursor).map(|it| it.0));
                    spans.extend(file.references(cursor).iter().filter_map(Location::span));
                    spans.extend(file.complete(cursor).into_iter().flatten().map(|it| it.span));
                }
                let mut headings = file.outline();
                while let Some(heading) = headings.pop() {
                    assert!(heading.span.contains(heading.name_span), "{heading:?} in {text}");
                    assert!(!heading.name.is_empty(), "{heading:?} in {text}");
                    spans.push(heading.span);
                    headings.extend(heading.children);
                }
                assert!(spans.iter().all(|it| text.get(it.range()).is_some()), "{text}");
                assert!(file.hints().iter().all(|it| it.offset <= text.len()), "{text}");
                answers += spans.len();
            });
        }
    }
    assert!(answers > 1000, "only {answers}");
}
