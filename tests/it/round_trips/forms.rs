//! Every form is an input, however it is named and saved.

use rootsig::Version;

use super::{errors, rts0, utf16};
use crate::support::{Folder, compile};

const TEXT: &str = "CBV(b1), DescriptorTable(SRV(t0, numDescriptors = 2)), StaticSampler(s3)";

fn text_forms() -> [(&'static str, String); 5] {
    let signature = compile(TEXT);
    [
        ("text", format!("// [maps]\n{TEXT}\n")),
        ("hlsl", format!("// maps\n[RootSignature(\"{TEXT}\")]\nvoid main() {{}}\n")),
        ("dump", signature.dump() + "\n"),
        ("llvm-ir", format!("; maps\n{}", signature.llvm_ir())),
        ("json", signature.json()),
    ]
}

#[track_caller]
fn compile_piped(bytes: &[u8], more: &[&str]) -> Vec<u8> {
    let arguments = [&["compile", "-", "--emit", "rts0"], more].concat();
    Folder::new().pipe(crate::support::ROOTSIG, &arguments, bytes).succeeds().stdout
}

#[test]
fn every_command_tells_every_form_from_its_contents() {
    let signature = compile(TEXT);
    let binaries = [("container", signature.container()), ("rts0", signature.rts0())];
    let texts = text_forms().map(|(form, text)| (form, text.into_bytes()));
    for (form, bytes) in binaries.into_iter().chain(texts) {
        assert_eq!(compile_piped(&bytes, &["--from", form]), signature.rts0(), "{form}");
        let folder = Folder::new().with("input", bytes);
        for command in ["dump", "decompile", "explain"] {
            let run = folder.rootsig(&[command, "input"]).succeeds();
            assert_eq!(run.text(), super::print(command, TEXT), "{command} {form}");
        }
        folder.rootsig(&["diff", "input", "-s", TEXT]).succeeds();
    }
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    for (form, text) in text_forms() {
        let saved = [
            format!("\u{feff}{text}").into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            utf16(&text, u16::to_le_bytes),
            utf16(&text, u16::to_be_bytes),
        ];
        for (index, bytes) in saved.iter().enumerate() {
            assert_eq!(compile_piped(bytes, &[]), compile(TEXT).rts0(), "{form} {index}");
        }
    }
}

#[test]
fn a_picture_is_told_from_text_in_a_wide_encoding() {
    let png = |size: usize| [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &vec![0xAB; size]].concat();
    for (name, size) in [("a.png", 100), ("a.png", 12 << 20), ("a.hlsl", 100)] {
        let found = super::errors(name, png(size));
        assert!(found.contains("this is no text, signature or shader"), "{found}");
    }
    for unmarked in [u16::to_le_bytes, u16::to_be_bytes].map(|it| utf16("// größe\nCBV(b0)", it))
    {
        assert!(super::errors("a.rootsig", &unmarked[2..]).contains("save it as UTF-8"));
    }
}

#[test]
fn magic_bytes_win_over_the_extension_and_from_over_both() {
    let folder = Folder::new().with("blob.json", compile(TEXT).container()).with("text.json", TEXT);
    folder.rootsig(&["dump", "blob.json"]).succeeds();
    folder.rootsig(&["dump", "text.json"]).exits(1).says("malformed JSON");
    folder.rootsig(&["dump", "text.json", "--from", "text"]).succeeds();
}

#[test]
fn a_function_is_chosen_from_a_module() {
    let module = r#"define void @main() { ret void }
!dx.rootsignatures = !{!0, !1}
!0 = !{ptr @main, !{!{!"RootUAV", i32 0, i32 3, i32 0, i32 2}}, i32 1}
!1 = distinct !{ptr @_Z4blurv, !2, i32 3} ; mangled
!2 = !{!3}
!3 = !{!"StaticSampler", i32 85, i32 1, i32 1, i32 1, float 0.000000e+00, i32 16, i32 4, i32 2,
       float 0x3FB99999A0000000, float f0x7F7FFFFF, i32 -2, i32 0, i32 0, i32 0}
!4 = !DIFile(filename: "a.hlsl", directory: "!0 = !{}")
"#;
    assert_eq!(compile_piped(module.as_bytes(), &["-E", "main"]), rts0("UAV(u3)", Version::V1_0));
    assert_eq!(
        compile_piped(module.as_bytes(), &["-E", "blur"]),
        rts0("StaticSampler(s4294967294, minLOD = 0.1)", Version::V1_2)
    );
    assert!(errors("a.ll", module).contains("`main`, `blur`"));
}

#[test]
fn a_function_is_listed_once_from_a_colored_ast_dump() {
    let declaration = "\x1b[0;1;36m __hlsl_rootsig_decl_16\x1b[0m";
    let function = format!(
        "|-\x1b[0m\x1b[0;1;32mFunctionDecl\x1b[0m 0x2 <col:1> col:5\x1b[0;1;36m blur\x1b[0m \
         \x1b[0;32m'void ()'\x1b[0m\n| |-\x1b[0;1;34mRootSignatureAttr\x1b[0m 0x3{declaration}\n"
    );
    let dump = format!(
        "|-HLSLRootSignatureDecl 0x1 implicit{declaration} version: 1.0,  \
         RootElements{{RootUAV(u3, space = 0, visibility = All, flags = DataVolatile)}}\n\
         {function}{function}"
    );
    let found = rootsig::read::dump(&dump, &Default::default()).unwrap();
    assert_eq!(found.iter().map(|it| it.name.as_deref()).collect::<Vec<_>>(), [Some("blur")]);
    assert_eq!(compile_piped(dump.as_bytes(), &["-E", "blur"]), rts0("UAV(u3)", Version::V1_0));
}

#[test]
fn json_may_leave_defaults_out() {
    let json = r#"{"format_version": 1, "version": "1.1", "elements": [{"element": "CBV", "register": 4}]}"#;
    assert_eq!(compile_piped(json.as_bytes(), &[]), compile("CBV(b4)").rts0());
}

#[test]
fn the_dump_warns_of_a_float_that_it_rounds() {
    let folder = Folder::new();
    let run = folder.rootsig(&["dump", "-s", "StaticSampler(s0, minLOD = 0.12345679)"]).succeeds();
    run.says("lossy-dump").says("`minLOD = 0.12345679` to 1.234568e-01");
    assert_eq!(folder.rootsig(&["dump", "-s", "StaticSampler(s0, minLOD = 0.1)"]).stderr, "");
}
