//! Agreement with Clang, LLVM's tools and vkd3d.

use rootsig::container::{Container, Part};
use rootsig::{Compat, Options, RootElement, RootSignature, Version, read};

use super::generate::{check, signature};
use super::{VERSIONS, rts0};
use crate::support::{Folder, checkout};

const FUNCTIONS: [(&str, &str); 3] = [
    ("first", "RootFlags(DENY_HULL_SHADER_ROOT_ACCESS), CBV(b1), StaticSampler(s2, minLOD = 0.1)"),
    ("second", "DescriptorTable(UAV(u1, offset = 2), SRV(t0, numDescriptors = unbounded))"),
    ("third", "RootConstants(num32BitConstants = 3, b3000000000, space = 7)"),
];

#[test]
#[ignore = "needs clang-22"]
fn clangs_output_compiles_as_it_comes() {
    let function = |(name, text)| {
        let head =
            format!("[RootSignature(\"{text}\")] [shader(\"compute\")] [numthreads(1, 1, 1)]");
        format!("{head} void {name}();\n{head} void {name}() {{}}\n")
    };
    let folder = Folder::new().with("a.hlsl", FUNCTIONS.map(function).concat());
    let outputs = [
        "-emit-llvm",
        "-emit-llvm -debug-info-kind=limited",
        "-ast-dump",
        "-ast-dump -fcolor-diagnostics",
    ];
    for (version, output) in VERSIONS.into_iter().flat_map(|it| outputs.map(|output| (it, output)))
    {
        let arguments = format!(
            "-cc1 -triple dxil-pc-shadermodel6.3-library -x hlsl a.hlsl -o - {output} \
             -fdx-rootsignature-version=rootsig_{}",
            version.to_string().replace('.', "_")
        );
        let arguments: Vec<&str> = arguments.split(' ').collect();
        folder.write("output", folder.run("clang-22", &arguments).succeeds().stdout);
        for (name, text) in FUNCTIONS {
            let run = folder.rootsig(&["compile", "output", "-E", name, "--emit", "rts0"]);
            assert_eq!(run.succeeds().stdout, rts0(text, version), "{output} {version} {name}");
        }
        folder.rootsig(&["dump", "output"]).exits(1).says("`first`, `second`, `third`");
    }
}

#[test]
#[ignore = "needs llvm-as-22 and llvm-dis-22"]
fn llvm_takes_our_ir_and_prints_it_back() {
    let folder = Folder::new();
    for version in VERSIONS {
        check(16, signature(version), |it| {
            let bitcode = folder.pipe("llvm-as-22", &[], it.llvm_ir().as_bytes()).succeeds().stdout;
            let printed = folder.pipe("llvm-dis-22", &[], &bitcode).succeeds();
            assert!(printed.text().ends_with(&it.llvm_ir()), "{}", printed.text());
        });
    }
}

/// A name without what sets LLVM's spelling apart from ours.
fn plain(name: &str) -> String {
    name.replace(['_', ' '], "").to_ascii_lowercase()
}

/// Every line of LLVM's YAML that says what the signature means, in no order, and made plain.
fn facts(signature: &RootSignature) -> Vec<String> {
    let mut facts = vec![format!("Version: {}", signature.version() as u32)];
    facts.extend(signature.flags().iter_names().map(|(name, _)| format!("{name}: true")));
    let has_flags = signature.version() > Version::V1_0;
    let set = |flags: String| {
        let names = flags.split(" | ").filter(|&name| has_flags && name != "0");
        names.map(|name| format!("\n{name}: true")).collect::<String>()
    };
    for element in signature.elements() {
        let lines = match element {
            RootElement::RootConstants(it) => format!(
                "ParameterType: Constants32Bit\nShaderVisibility: {}\nNum32BitValues: {}\n\
                 RegisterSpace: {}\nShaderRegister: {}",
                it.visibility.stage_name(),
                it.num_constants,
                it.space,
                it.register
            ),
            RootElement::RootDescriptor(it) => format!(
                "ParameterType: {}\nShaderVisibility: {}\nRegisterSpace: {}\nShaderRegister: {}{}",
                it.kind.keyword(),
                it.visibility.stage_name(),
                it.space,
                it.register,
                set(it.flags.to_string())
            ),
            RootElement::DescriptorTable(it) => format!(
                "ParameterType: DescriptorTable\nShaderVisibility: {}\nNumRanges: {}",
                it.visibility.stage_name(),
                it.num_clauses
            ),
            RootElement::DescriptorTableClause(it) => format!(
                "RangeType: {}\nNumDescriptors: {}\nBaseShaderRegister: {}\nRegisterSpace: {}\n\
                 OffsetInDescriptorsFromTableStart: {}{}",
                it.kind.keyword().replace("CBV", "CBuffer"),
                it.num_descriptors.cast_signed(),
                it.register,
                it.space,
                it.offset,
                set(it.flags.to_string())
            ),
            RootElement::StaticSampler(it) => format!(
                "Filter: {}\nAddressU: {}\nAddressV: {}\nAddressW: {}\nMipLODBias: {:.5e}\n\
                 MaxAnisotropy: {}\nComparisonFunc: {}\nBorderColor: {}\nMinLOD: {:.5e}\n\
                 MaxLOD: {:.5e}\nShaderRegister: {}\nRegisterSpace: {}\nShaderVisibility: {}",
                it.filter,
                it.address_u,
                it.address_v,
                it.address_w,
                it.mip_lod_bias,
                it.max_anisotropy,
                it.comparison_func,
                it.border_color,
                it.min_lod,
                it.max_lod,
                it.register,
                it.space,
                it.visibility.stage_name()
            ),
            _ => continue,
        };
        let prefixes = [" COMPARISON_", " FILTER_", " TEXTURE_ADDRESS_", " STATIC_BORDER_COLOR_"];
        let lines = prefixes.into_iter().fold(lines, |lines, prefix| lines.replace(prefix, ""));
        facts.extend(lines.lines().map(str::to_owned));
    }
    facts.iter().map(|fact| plain(fact)).collect()
}

#[test]
#[ignore = "needs obj2yaml-22"]
fn obj2yaml_agrees_with_our_blobs() {
    const LAYOUT: [&str; 5] = [
        "NumRootParameters",
        "RootParametersOffset",
        "NumStaticSamplers",
        "StaticSamplersOffset",
        "RangesOffset",
    ];
    let folder = Folder::new();
    for version in [Version::V1_0, Version::V1_1] {
        check(32, signature(version), |it| {
            folder.write("a.bin", it.container());
            let yaml = folder.run("obj2yaml-22", &["a.bin"]).succeeds();
            let lines = yaml.text().split_once("RootSignature:").unwrap().1.lines();
            let fact = |line: &str| {
                let (key, value) = line.trim_start_matches([' ', '-']).split_once(':')?;
                match value.trim() {
                    "" | "[]" => None,
                    _ if LAYOUT.contains(&key) => None,
                    float if key.contains("LOD") => {
                        Some(plain(&format!("{key}:{:.5e}", float.parse::<f64>().unwrap())))
                    }
                    value => Some(plain(&format!("{key}:{value}"))),
                }
            };
            let (mut theirs, mut ours) = (lines.filter_map(fact).collect::<Vec<_>>(), facts(&it));
            theirs.sort();
            ours.sort();
            assert_eq!(theirs, ours);
        });
    }
}

#[test]
#[ignore = "needs cc and libvkd3d-dev"]
fn vkd3ds_blobs_decompile_and_compile_back() {
    let (folder, source) = (Folder::new(), checkout("tests/peers/vkd3d_serialize.c"));
    let build = [source.to_str().unwrap(), "-I/usr/include/vkd3d", "-lvkd3d", "-o", "serialize"];
    folder.run("cc", &build).succeeds();
    for (version, word) in [(Version::V1_0, "1"), (Version::V1_1, "2")] {
        for seed in 0..100 {
            let run = folder.run(folder.path("serialize"), &[word, &seed.to_string()]);
            let blob = run.succeeds().stdout;
            let text = read::container(&blob, &Options::default()).unwrap().decompile(Compat::Llvm);
            let theirs = Container::parse(&blob).unwrap();
            assert_eq!(
                rts0(&text.unwrap(), version),
                theirs.part(Part::RTS0).unwrap().data,
                "{seed}"
            );
        }
    }
}
