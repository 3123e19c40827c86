//! Shaders in folders and in C headers.

use rootsig::text::byte_list;

use super::{PIPELINE, embed, sample, short};
use crate::support::{Folder, compile, fixture};

fn header(arrays: &[(&str, Vec<u8>)]) -> String {
    let array = |(name, bytes): &(&str, Vec<u8>)| {
        format!("const unsigned char {name}[] = {{\n{}}};\n", byte_list(bytes, "  "))
    };
    arrays.iter().map(array).collect()
}

fn blit() -> Folder {
    let arrays = [
        ("g_VS", sample("pipeline-vs.dxil")),
        ("g_PS", sample("pipeline-ps.dxil")),
        ("g_RS", compile(PIPELINE).container()),
    ];
    Folder::new().with("blit.h", header(&arrays))
}

#[test]
fn a_headers_shaders_are_verified_together_or_by_name() {
    let folder = blit();
    for shaders in [&["blit.h"][..], &["blit.h#g_VS", "blit.h#g_PS"]] {
        let run = short(&folder, &[&["verify", "--signature", "blit.h#g_RS"], shaders].concat());
        assert_eq!(run.succeeds().stderr, "verified 2 of 2 entry points\n");
    }
    short(&folder, &["verify", "blit.h#g_PS", "-s", "CBV(b0)"]).exits(1).says("in `blit.h#g_PS`");
    short(&folder, &["verify", "blit.h#g_RS", "-s", "CBV(b0)"]).exits(1).says("cannot-verify");
    assert_eq!(folder.rootsig(&["infer", "blit.h"]).succeeds().text(), PIPELINE);
}

#[test]
fn every_command_on_one_shader_takes_an_array() {
    let folder = blit().with("ps.dxil", sample("pipeline-ps.dxil"));
    for command in
        [&["inspect"][..], &["bindings"], &["pack"], &["strip"], &["attach", "-s", PIPELINE]]
    {
        let output = |input: &str| folder.rootsig(&[command, &[input]].concat()).succeeds().stdout;
        assert_eq!(output("blit.h#g_PS"), output("ps.dxil"), "{command:?}");
    }
    short(&folder, &["inspect", "blit.h"]).exits(1).says("3 arrays: `g_VS`, `g_PS`, `g_RS`");
    short(&folder, &["bindings", "blit.h", "-E", "g_GS"]).exits(1).says("error[no-shader]");
    let all = folder.rootsig(&["bindings", "blit.h", "--format", "json"]).succeeds().json();
    assert_eq!([&all["shaders"][0]["name"], &all["shaders"][1]["name"]], ["g_VS", "g_PS"]);
}

#[test]
fn a_misspelt_array_is_not_taken_for_a_function_that_fxc_did_not_record() {
    let add = std::fs::read(fixture("direct3d/add.dxbc")).unwrap();
    let folder = Folder::new().with("add.h", header(&[("g_add", add)]));
    short(&folder, &["bindings", "add.h", "-E", "g_ad"]).exits(1).says("did you mean `g_add`?");
    short(&folder, &["bindings", "add.h#g_add", "-E", "main"]).succeeds();
}

#[test]
fn an_edited_array_never_replaces_its_header() {
    let folder = blit();
    let before = folder.read("blit.h");
    for command in [&["strip"][..], &["extract"], &["attach", "-s", PIPELINE]] {
        let run = folder.rootsig(&[command, &["blit.h#g_PS", "-o", "blit.h"]].concat());
        assert_ne!(run.status, Some(0));
        assert_eq!(folder.read("blit.h"), before);
    }
}

#[test]
fn a_folder_gives_every_shader_whatever_it_is_called_and_whatever_git_ignores() {
    let signed = embed(&sample("pipeline-ps.dxil"), PIPELINE);
    let folder = Folder::new()
        .with(".gitignore", "*.cso\nout/\n")
        .with(".rootsigignore", "old/\n")
        .with("out/a.cso", &signed)
        .with("out/deep/b.bin", &signed)
        .with("out/c.h", header(&[("g_main", signed.clone())]))
        .with("out/rays.dxil", sample("libraries/work-graph.dxil"))
        .with("out/signature.cso", compile(PIPELINE).container())
        .with("out/notes.txt", "DX")
        .with("out/plain.h", "int x;")
        .with("old/d.cso", sample("pipeline-ps.dxil"));
    short(&folder, &["verify", "."]).succeeds().says("verified 5 of 5 entry points");
    folder.write("out/empty.cso", "");
    folder.write("out/cut.bin", &signed[..100]);
    short(&folder, &["verify", "out"]).exits(1).says("the file is empty").says("cut.bin: error");
}

#[test]
fn a_folder_without_shaders_warns() {
    let folder = Folder::new().with("src/a.hlsl", "void helper() {}");
    let run = short(&folder, &["verify", "src", "-s", PIPELINE])
        .succeeds()
        .says("warning[nothing-checked]");
    assert!(!run.stderr.contains("unused-parameter"), "{}", run.stderr);
    short(&folder, &["verify", "src", "--deny", "warnings"]).exits(1);
}

#[test]
fn a_folders_array_that_cannot_be_read_is_named() {
    let shader = sample("pipeline-ps.dxil");
    let list = |spell: fn(&u8) -> String| shader.iter().map(spell).collect::<String>();
    let words = shader.as_chunks().0.iter().map(|&it| format!("{:#x},", u64::from_le_bytes(it)));
    for initializer in [
        format!("\"{}\"", list(|byte| format!("\\x{byte:02x}"))),
        format!("{{ 'D', 'X', 'B', 'C', {} }}", list(|byte| format!("{byte},"))),
        format!("{{ {} }}", list(|byte| format!("(BYTE){byte},"))),
        format!("{{{{ {} }}}}", list(|byte| format!("std::byte{{{byte}}},"))),
        format!("{{ {} }}", words.collect::<String>()),
    ] {
        let folder = Folder::new()
            .with("out/ps.dxil", &shader)
            .with("out/odd.h", format!("namespace n {{ const T g_odd[] = {initializer}; }}"))
            .with("out/magic.h", "char a[] = { 'D', 'X', 'B', 'C' }; char b[] = \"DXBC\\n\";");
        let run = short(&folder, &["verify", "out", "-s", PIPELINE]).exits(1);
        let run = run.says("`g_odd` holds a container");
        assert_eq!(run.stderr.matches("error[").count(), 1, "{}", run.stderr);
    }
}

#[test]
fn a_folders_header_is_verified_though_it_has_a_signatures_text_too() {
    let text = header(&[("g_PS", sample("pipeline-ps.dxil"))]) + "#define RS \"CBV(b0)\"\n";
    let folder = Folder::new().with("out/ps.h", text);
    short(&folder, &["verify", "out", "-s", "CBV(b0)"]).exits(1).says("g_PS");
}

#[test]
fn host_code_as_a_signature_gets_one_message() {
    let cpp = "#include <d3d12.h>\nvoid init() { CD3DX12_ROOT_PARAMETER p; }";
    let sharp = "using Vortice;\n#region A\nclass A { RootParameter1[] p = { }; }\n#endregion";
    for (name, text) in [("a.cpp", cpp), ("a.h", cpp), ("a.cs", sharp)] {
        let folder = Folder::new().with(name, text).with("ps.dxil", sample("pipeline-ps.dxil"));
        let run = short(&folder, &["verify", "ps.dxil", "--signature", name]).exits(1);
        assert_eq!(run.says("host code is not read").stderr.matches("error[").count(), 1);
    }
    let shared = Folder::new().with("a.cpp", "#define RS \"CBV(b0)\"");
    assert_eq!(shared.rootsig(&["decompile", "a.cpp"]).succeeds().text(), "CBV(b0)\n");
}
