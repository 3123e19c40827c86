use rootsig::container::{Container, Digest};
use rootsig::{Compat, Options, Version};

use crate::support::{Folder, ROOTSIG, Run, fixture};

const SHADER: &str = r#"
#ifdef EXTRA
#include "extra.hlsli"
#elif __HLSL_VERSION < 2021
#define TAIL ", SRV(t7)"
#else
#define TAIL ""
#endif
#define MainRS "CBV(b0)" TAIL
#define Costly "RootConstants(b0, num32BitConstants = 65)"
#define Broken "CBV(b0), CBV(b0)"
"#;

fn project() -> Folder {
    Folder::new().with("sig.hlsli", SHADER).with("sdk/extra.hlsli", "#define TAIL \", UAV(u1)\"")
}

fn blob(text: &str, version: Version) -> Vec<u8> {
    let mut options = Options::default();
    (options.compat, options.target) = (Compat::Dxc, Some(version));
    rootsig::compile(text, &options).unwrap().container()
}

fn run(folder: &Folder, mode: &str, line: &str) -> Run {
    folder.rootsig(&[mode].into_iter().chain(line.split(' ')).collect::<Vec<_>>())
}

fn dxc(folder: &Folder, line: &str) -> Run {
    run(folder, "dxc", line)
}

#[test]
fn options_are_joined_or_separate_after_either_mark() {
    let cases = [
        ("-T rootsig_1_1 -E MainRS sig.hlsli -Fo out.bin", "CBV(b0)", Version::V1_1),
        ("/Trootsig_1_0 /EMainRS /Foout.bin sig.hlsli /nologo -O3 -Zi", "CBV(b0)", Version::V1_0),
        (
            "-T rootsig_1_1 -E MainRS -Isdk -D EXTRA=1 sig.hlsli -Fo out.bin",
            "CBV(b0), UAV(u1)",
            Version::V1_1,
        ),
        (
            "-T rootsig_1_1 -E MainRS -HV 2018 sig.hlsli -Fo out.bin",
            "CBV(b0), SRV(t7)",
            Version::V1_1,
        ),
        (
            "-T rootsig_1_1 -E Inline -DInline=SRV(t3) sig.hlsli -Fo out.bin",
            "SRV(t3)",
            Version::V1_1,
        ),
        (
            "-force-rootsig-ver rootsig_1_0 -T rootsig_1_1 -rootsig-define Broken -E MainRS sig.hlsli -Fo out.bin",
            "CBV(b0)",
            Version::V1_1,
        ),
        (
            "/force_rootsig_ver rootsig_1_1 /T rootsig_1_0 /E MainRS sig.hlsli /Fo out.bin",
            "CBV(b0)",
            Version::V1_0,
        ),
    ];
    for (line, text, version) in cases {
        let folder = project();
        dxc(&folder, line).succeeds();
        assert_eq!(folder.read("out.bin"), blob(text, version), "{line}");
    }
}

#[test]
fn an_absolute_path_is_no_option_and_settings_are_not_read() {
    let folder = project().with("rootsig.toml", "target = '1.0'\nbogus = 1");
    let (input, output) =
        (folder.path("sig.hlsli"), format!("/Fo{}", folder.path("out.bin").display()));
    folder
        .rootsig(&["dxc", "/T", "rootsig_1_1", "/E", "MainRS", input.to_str().unwrap(), &output])
        .succeeds();
    assert_eq!(folder.read("out.bin"), blob("CBV(b0)", Version::V1_1));
}

#[test]
fn the_program_answers_to_its_other_names() {
    let folder = project();
    // A link, since a file that another thread has just had open for writing cannot be run.
    let links = tempfile::TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for (name, text) in [("rootsig-dxc", "CBV(b0)"), ("rootsig-fxc", "CBV(b0), SRV(t7)")] {
        let link = links.path().join(format!("{name}{}", std::env::consts::EXE_SUFFIX));
        std::fs::hard_link(ROOTSIG, &link).unwrap();
        folder
            .run(link, &["-T", "rootsig_1_1", "-E", "MainRS", "sig.hlsli", "-Fo", "out.bin"])
            .succeeds();
        assert_eq!(folder.read("out.bin"), blob(text, Version::V1_1));
    }
}

#[test]
fn a_header_has_an_array_named_after_the_entry() {
    let folder = project();
    dxc(&folder, "-E MainRS -T rootsig_1_1 -Fh a.h sig.hlsli").succeeds();
    assert!(
        folder
            .text("a.h")
            .starts_with("const unsigned char g_MainRS[] = {\n  0x44, 0x58, 0x42, 0x43, ")
    );
    dxc(&folder, "-E MainRS -T rootsig_1_1 -Fh b.h -Vn kMain sig.hlsli").succeeds();
    assert_eq!(folder.text("b.h"), folder.text("a.h").replace("g_MainRS", "kMain"));
    dxc(&folder, "-E MainRS -T rootsig_1_1 -Fh c.h -Vn x;y sig.hlsli").exits(2).says("`-Vn`");
}

#[test]
fn vd_leaves_the_digest_zero() {
    let folder = project();
    dxc(&folder, "-T rootsig_1_1 -E MainRS -Vd sig.hlsli -Fo out.bin").succeeds();
    assert_eq!(Container::parse(&folder.read("out.bin")).unwrap().digest(), Digest::Unsigned);
}

#[test]
fn wx_makes_warnings_errors_unless_they_are_off() {
    let folder = project();
    dxc(&folder, "-T rootsig_1_1 -E Costly sig.hlsli")
        .succeeds()
        .says("sig.hlsli:10:17: warning: ");
    dxc(&folder, "-T rootsig_1_1 -E Costly sig.hlsli -WX")
        .exits(1)
        .says("sig.hlsli:10:17: error: ");
    assert_eq!(
        dxc(&folder, "-T rootsig_1_1 -E Costly sig.hlsli -WX -Wno-root-cost -Wno-conversion")
            .succeeds()
            .stderr,
        ""
    );
}

#[test]
fn errors_can_go_to_a_file_and_leave_the_output_alone() {
    let folder = project().with("out.bin", "kept");
    dxc(&folder, "-T rootsig_1_1 -E Broken sig.hlsli -Fo out.bin -Fe errors.txt")
        .exits(1)
        .says("errors.txt");
    assert!(folder.text("errors.txt").contains(" [overlap]\nsig.hlsli:11:17: note: "));
    assert_eq!(folder.text("out.bin"), "kept");
}

#[test]
fn a_depfile_comes_with_the_output() {
    let folder = project();
    dxc(&folder, "-T rootsig_1_1 -E MainRS -Isdk -DEXTRA sig.hlsli -Fo out.bin -MD").succeeds();
    assert_eq!(folder.text("sig.d"), "out.bin: sig.hlsli \\\n  sdk/extra.hlsli\n");
    dxc(&folder, "-T rootsig_1_1 -E MainRS sig.hlsli -Fo other.bin -MF deps").succeeds();
    assert_eq!(folder.text("deps"), "other.bin: sig.hlsli\n");
    assert_eq!(folder.read("other.bin"), blob("CBV(b0)", Version::V1_1));
}

#[test]
fn what_is_not_about_signatures_is_refused() {
    let folder = project();
    dxc(&folder, "-T ps_6_0 -E main sig.hlsli").exits(2).says("no shader compiler");
    dxc(&folder, "-T rootsig_1_1 -E MainRS sig.hlsli -nolgo")
        .exits(2)
        .says("unknown option `-nolgo`; did you mean `-nologo`?");
    dxc(&folder, "/T rootsig_1_1 /Zz sig.hlsli").exits(2).says("unknown option `/Zz`");
    dxc(&folder, "-T rootsig_1_1 -P sig.hlsli").exits(2).says("rootsig cannot do");
    dxc(&folder, "-T rootsig_1_1 sig.hlsli -E").exits(2).says("needs a value");
    dxc(&folder, "-T rootsig_1_1 -rootsig-define MainRS sig.hlsli").exits(1).says("`main`");
}

#[test]
fn dumpbin_sets_verifies_extracts_and_strips() {
    let shader = std::fs::read(fixture("shaders/pipeline-vs.dxil")).unwrap();
    let fits =
        blob("RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0), SRV(t0)", Version::V1_1);
    let folder = Folder::new()
        .with("vs.dxil", &shader)
        .with("fits.bin", &fits)
        .with("misses.bin", blob("CBV(b0)", Version::V1_1));
    dxc(&folder, "-dumpbin vs.dxil -verifyrootsignature fits.bin").succeeds();
    dxc(&folder, "-dumpbin vs.dxil -verifyrootsignature misses.bin").exits(1).says("t0");
    dxc(&folder, "-dumpbin vs.dxil -setrootsignature misses.bin -Fo set.dxil").exits(1);
    dxc(&folder, "-dumpbin vs.dxil -extractrootsignature -Fo set.dxil")
        .exits(1)
        .says("no root signature");
    assert!(!folder.path("set.dxil").exists());

    dxc(&folder, "-dumpbin vs.dxil -setrootsignature fits.bin -Fo set.dxil").succeeds();
    dxc(&folder, "/dumpbin set.dxil /extractrootsignature /Fo out.bin").succeeds();
    assert_eq!(folder.read("out.bin"), Container::parse(&fits).unwrap().to_bytes(Digest::Unsigned));
    dxc(&folder, "-dumpbin set.dxil -Qstrip_rootsignature -Fo set.dxil").succeeds();
    assert_eq!(folder.read("set.dxil"), shader);
}

#[test]
fn the_last_hlsl_version_wins_and_messages_take_dxcs_formats() {
    let folder = project();
    dxc(&folder, "-T rootsig_1_1 -E MainRS -HV 2021 -HV 2018 sig.hlsli -Frs out.bin").succeeds();
    assert_eq!(folder.read("out.bin"), blob("CBV(b0), SRV(t7)", Version::V1_1));
    dxc(&folder, "-T rootsig_1_1 -E Costly sig.hlsli -Werror -fdiagnostics-format=msvc")
        .exits(1)
        .says("sig.hlsli(10,17): error root-cost");
}

#[test]
fn no_output_takes_the_place_of_a_source_or_another_output() {
    let folder = project();
    dxc(&folder, "-T rootsig_1_1 -E Broken -Isdk -DEXTRA sig.hlsli -Fe sdk/extra.hlsli")
        .exits(2)
        .says("is an input");
    dxc(&folder, "-T rootsig_1_1 -E MainRS sig.hlsli -Fo out.bin -MF ./out.bin")
        .exits(2)
        .says("two outputs");
    dxc(&folder, "-T rootsig_1_1 -E MainRS sig.hlsli -verifyrootsignature other.bin")
        .exits(2)
        .says("no `-T`");
    assert!(
        folder.text("sdk/extra.hlsli").starts_with("#define") && !folder.path("out.bin").exists()
    );
}

#[test]
fn debug_and_private_parts_are_stripped_when_asked() {
    let shader = std::fs::read(fixture("shaders/pipeline-vs.dxil")).unwrap();
    let mut padded = Container::parse(&shader).unwrap();
    padded
        .parts
        .extend([*b"ILDB", *b"PRIV"].map(|name| rootsig::container::Part::new(name, b"data")));
    let folder = Folder::new().with("vs.dxil", padded.to_bytes(Digest::Valid));
    dxc(&folder, "-dumpbin vs.dxil -Qstrip_debug -Qstrip_priv -Qstrip_rootsignature -Fo vs.dxil")
        .succeeds();
    assert_eq!(folder.read("vs.dxil"), shader);
}

#[test]
fn options_reach_the_preprocessor() {
    let choice = |test: &str| format!("#if {test}\n#define RS \"CBV(b3)\"\n#endif");
    let quoting = "#define S_(x) #x\n#define S(x) S_(x)\n";
    let pasting =
        format!("{quoting}#define N 3\n#define B(n) b##n\n#define RS \"CBV(\" S(B(N)) \")\"");
    let line = "#line 90\n#if __LINE__ == 2\n#define RS \"CBV(b3)\"\n#endif".to_owned();
    for (mode, options, hlsl) in [
        ("dxc", "-Gec", choice("__HLSL_VERSION == 2016")),
        ("dxc", "-HV 202x", choice("__HLSL_VERSION == 2029")),
        ("dxc", "-enable-16bit-types", choice("__HLSL_ENABLE_16_BIT")),
        (
            "dxc",
            "-spirv -fspv-target-env=vulkan1.2",
            choice("__spirv__ && __SPIRV_MINOR_VERSION__ == 5"),
        ),
        ("dxc", "-flegacy-macro-expansion", pasting.clone()),
        ("dxc", "-ignore-line-directives", line),
        (
            "fxc",
            "/Gec",
            choice("!defined __hlsl_dx_compiler && !defined __HLSL_VERSION && !__clang__"),
        ),
        ("fxc", "/NOLOGO /d:X=2", choice("X == 2 && !defined __SHADER_TARGET_MAJOR")),
        ("fxc", "/Vd", pasting),
    ] {
        let folder = Folder::new().with("a.hlsl", hlsl);
        let usual = "/T:rootsig_1_1 /E: RS /Fo:out.bin a.hlsl";
        dxc(&folder, usual).exits(1);
        run(&folder, mode, &format!("{usual} {options}")).succeeds();
        assert_eq!(folder.read("out.bin"), blob("CBV(b3)", Version::V1_1), "{options}");
    }
}

#[test]
fn idle_options_take_their_values_and_unmet_ones_say_so() {
    let folder = project();
    let line = "-T rootsig_1_1 -E MainRS sig.hlsli -WX";
    for idle in [
        "-fvk-bind-register b0 0 1 2 -fvk-t-shift 8 all -opt-select a b -external x.dll -external-fn f",
        "-Qkeep_reflect_in_dxil -Oconfig=-O -ftime-trace=out/t.json -denorm ftz -encoding utf8",
        "-no-such-option /Zz -Qunused-arguments",
        "-Fd a.pdb -no-warnings",
    ] {
        assert_eq!(dxc(&folder, &format!("{line} {idle}")).succeeds().stderr, "");
    }
    for unmet in ["-Fc a.txt", "/Fd:a.pdb", "-encoding wide", "-setprivate sig.hlsli"] {
        dxc(&folder, &format!("{line} {unmet}")).succeeds().says("is ignored: rootsig ");
    }
}

#[test]
fn a_response_file_is_read_as_windows_would() {
    let arguments =
        "/T rootsig_1_1\r\n\r\n/E RS /D \"RS=\\\"CBV(b4)\\\"\"\r\n/I \"sdk\\\\\" \"my é.hlsl\"";
    let utf16: Vec<u8> =
        format!("\u{FEFF}{arguments}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [arguments.as_bytes(), &utf16] {
        let folder = Folder::new()
            .with("my é.hlsl", "")
            .with("a.rsp", saved)
            .with("b.rsp", "/Fo out.bin /MF out.d");
        run(&folder, "fxc", "@a.rsp @b.rsp").succeeds();
        assert_eq!(folder.read("out.bin"), blob("CBV(b4)", Version::V1_1));
        assert!(folder.text("out.d").contains("a.rsp"));
        run(&folder, "fxc", "@a.rsp /Fo a.rsp").exits(2);
    }
    let folder = Folder::new().with("loop.rsp", "@loop.rsp").with("old.rsp", b"caf\xe9.hlsl");
    run(&folder, "fxc", "@loop.rsp").exits(2).says("names another");
    run(&folder, "fxc", "@old.rsp").exits(1).says("legacy encoding");
    run(&folder, "fxc", "@gone.rsp").exits(1).says("gone.rsp: error io: ");
}

#[test]
fn each_mode_has_its_compilers_messages_unless_others_are_asked_for() {
    let folder = project();
    let line = "-T rootsig_1_1 -E Broken sig.hlsli";
    dxc(&folder, line).exits(1).says("sig.hlsli:11:26: error: ");
    run(&folder, "fxc", line).exits(1).says("sig.hlsli(11,26): error overlap: ");
    dxc(&folder, &format!("--message-format human {line}")).exits(1).says("error[overlap]");
    for mode in ["dxc", "fxc"] {
        assert!(
            run(&folder, mode, "/?").succeeds().text().contains(&format!("Usage: rootsig {mode}"))
        );
    }
}

#[test]
fn dependencies_and_headers_can_be_printed() {
    let line = "-T rootsig_1_1 -E MainRS -Isdk -DEXTRA sig.hlsli";
    for option in ["-M", "-Vi"] {
        assert!(
            dxc(&project(), &format!("{line} {option}")).succeeds().text().contains("extra.hlsli")
        );
    }
}

#[test]
fn reflection_is_stripped_and_private_data_kept_last() {
    let shader = std::fs::read(fixture("shaders/pipeline-vs.dxil")).unwrap();
    let fits =
        blob("RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0), SRV(t0)", Version::V1_1);
    let folder = Folder::new().with("vs.dxil", &shader).with("notes", "odd").with("rs.bin", fits);
    let names = |bytes: &[u8]| -> Vec<[u8; 4]> {
        Container::parse(bytes).unwrap().parts.iter().map(|it| it.name).collect()
    };
    dxc(&folder, "-dumpbin vs.dxil -getprivate back").exits(1).says("no private data");
    dxc(&folder, "-dumpbin vs.dxil -Qstrip_reflect -setprivate notes -Fo vs.dxil").succeeds();
    dxc(&folder, "-dumpbin vs.dxil -setrootsignature rs.bin -getprivate back -Fo vs.dxil")
        .succeeds();
    let edited = names(&folder.read("vs.dxil"));
    assert!(names(&shader).contains(b"STAT") && !edited.contains(b"STAT"));
    assert!(edited.ends_with(&[*b"RTS0", *b"PRIV"]));
    assert_eq!(folder.text("back"), "odd");
}
