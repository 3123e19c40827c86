//! Every number in a constant buffer is where HLSL has it, in C, C++ and Rust.

use std::fs;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rootsig_hlsl::{Disk, Finder, Options};
use rootsig_input::{Origin, Project, Request};
use rootsig_shader::{MatrixOrder, Member, Resource, Scalar, Type};

use crate::support::{Folder, fixture};

/// A generated struct, and the buffer that it must match.
struct Case {
    prefix: String,
    buffer: Arc<Resource>,
}

/// A folder whose `shaders` have the cases' buffers.
struct Cases {
    folder: Folder,
    all: Vec<Case>,
}

impl Cases {
    /// Those that DXC laid out, those that are written by hand, and random ones.
    fn new() -> Self {
        let mut cases = Self { folder: Folder::new(), all: Vec::new() };
        let paths = fs::read_dir(fixture("shaders/layouts")).unwrap().map(|it| it.unwrap().path());
        for compiled in paths.filter(|path| path.extension().unwrap() == "dxil") {
            let prefix = compiled.file_stem().unwrap().to_str().unwrap().replace('-', "_");
            let source = fs::read(compiled.with_extension("hlsl")).unwrap();
            cases.folder.write(&format!("shaders/{prefix}.hlsl"), source);
            let bindings = Project::new(Request::default()).bindings(&Origin::File(compiled));
            let buffer = Arc::clone(&bindings.value.unwrap().shaders[0].resources[0]);
            cases.all.push(Case { prefix, buffer });
        }
        cases.add_source("packing", &fs::read_to_string(fixture("names/packing.hlsl")).unwrap());
        cases.add_source("mixed", &random_buffers(&["half", "min16float", "min16int"]));
        cases.add_source("narrow", &random_buffers(&["float16_t", "int16_t", "uint16_t"]));
        assert_eq!(cases.all.len(), 8 + 11 + 2 * RANDOM_BUFFERS);
        cases
    }

    fn add_source(&mut self, prefix: &str, text: &str) {
        self.folder.write(&format!("shaders/{prefix}.hlsl"), text);
        let source = rootsig::diagnostic::Source::new("a.hlsl", text);
        let unit = Finder::new(Disk).preprocess(&source, &Options::default());
        for declaration in unit.declarations().unwrap() {
            self.all.push(Case { prefix: prefix.to_owned(), buffer: declaration.resource });
        }
    }

    fn generate(&self, kind: &str, output: &str) {
        let arguments = ["compile", "shaders", "--all", "--names", "--deny", "no-struct"];
        self.folder.rootsig(&[&arguments[..], &["--emit", kind, "-o", output]].concat()).succeeds();
    }
}

const RANDOM_BUFFERS: usize = 12;

fn random_buffers(small_types: &[&'static str]) -> String {
    let scalars = [small_types, &["bool", "int", "uint", "float", "double", "uint64_t"]].concat();
    let shapes = ["", "", "2", "3", "4", "1x3", "2x2", "3x2", "4x1"];
    let order = prop::sample::select(&["row_major ", "column_major "][..]);
    let numeric = (order, prop::sample::select(scalars), prop::sample::select(shapes.to_vec()))
        .prop_map(|(order, scalar, shape)| {
            format!("{}{scalar}{shape}", if shape.contains('x') { order } else { "" })
        });
    let members = |data_type: BoxedStrategy<String>| {
        let lengths = prop::sample::select(&["", "", "", "[1]", "[2]", "[2][2]"][..]);
        prop::collection::vec((data_type, lengths), 1..4).prop_map(|members| {
            let members = members.iter().enumerate();
            members.map(|(n, (it, lengths))| format!("{it} m{n}{lengths}; ")).collect::<String>()
        })
    };
    let nested = numeric.prop_recursive(2, 6, 2, move |inner| {
        members(inner).prop_map(|members| format!("struct {{ {members}}}"))
    });
    let (contents, mut runner) = (members(nested.boxed()), TestRunner::deterministic());
    let buffer = |n| {
        let members = contents.new_tree(&mut runner).unwrap().current();
        format!("struct T{n} {{ {members}}};\nConstantBuffer<T{n}> B{n} : register(b{n});\n")
    };
    let buffers: String = (0..RANDOM_BUFFERS).map(buffer).collect();
    format!("#define RS \"DescriptorTable(CBV(b0, numDescriptors = 99))\"\n{buffers}")
}

#[derive(Clone, Copy, PartialEq)]
enum Host {
    C,
    Cpp,
    Rust,
}

/// One number: how a program names it, and where it must be.
struct Leaf {
    expression: String,
    offset: u32,
    scalar: Scalar,
}

impl Host {
    /// What the manual says that the names in `packing.hlsl` become.
    fn identifier(self, name: &str) -> String {
        match (self, name) {
            (Self::C | Self::Cpp, "near") => "near_2".to_owned(),
            (Self::C | Self::Cpp, "far" | "small" | "rad1" | "OPAQUE" | "and")
            | (Self::Rust, "type" | "self" | "fn")
            | (_, "typeof" | "_gap_at_60") => format!("{name}_"),
            _ => name.to_owned(),
        }
    }

    fn struct_name(self, Case { prefix, buffer }: &Case) -> String {
        match (self, buffer.name.as_deref().unwrap()) {
            (Self::C, name) => format!("{prefix}_{name}"),
            (_, "parameter") => format!("{prefix}::parameter_"),
            (_, name) => format!("{prefix}::{name}"),
        }
    }

    /// The first and the last number of every array, vector and matrix among the members.
    fn leaves(self, owner: &str, start: u32, members: &[Member], leaves: &mut Vec<Leaf>) {
        for Member { name, offset, data_type, .. } in members {
            let field = format!("{owner}.{}", self.identifier(name));
            // A copy, since a field of a packed struct cannot be borrowed.
            let field = if self == Self::Rust { format!("({{ {field} }})") } else { field };
            self.walk(field, start + offset, data_type, leaves);
        }
    }

    fn walk(self, expression: String, offset: u32, data_type: &Type, leaves: &mut Vec<Leaf>) {
        let rows = |element: Type, length| (element.bytes().next_multiple_of(16), element, length);
        let (stride, element, length) = match *data_type {
            Type::Scalar(scalar) => return leaves.push(Leaf { expression, offset, scalar }),
            Type::Struct(ref it) => return self.leaves(&expression, offset, &it.members, leaves),
            Type::Vector(scalar, length) => (scalar.bytes(), Type::Scalar(scalar), length),
            Type::Matrix { scalar, rows: height, columns, order } => match order {
                MatrixOrder::RowMajor => rows(Type::Vector(scalar, columns), height),
                MatrixOrder::ColumnMajor => rows(Type::Vector(scalar, height), columns),
            },
            Type::Array(ref element, length) => rows(Type::clone(element), length),
            _ => panic!("{data_type}"),
        };
        for index in (0..length).filter(|&index| index == 0 || index == length - 1) {
            let expression = match self {
                Self::C if stride > element.bytes() && length > 1 => {
                    format!("ROOTSIG_AT({expression}, {index})")
                }
                _ => format!("{expression}[{index}]"),
            };
            self.walk(expression, offset + index * stride, &element, leaves);
        }
    }

    fn number(self, scalar: Scalar) -> &'static str {
        let (c, rust) = match scalar {
            Scalar::Int16 => ("int16_t", "i16"),
            Scalar::Int32 | Scalar::MinInt16 => ("int32_t", "i32"),
            Scalar::Int64 => ("int64_t", "i64"),
            Scalar::Uint16 | Scalar::Float16 => ("uint16_t", "u16"),
            Scalar::Uint32 | Scalar::Bool => ("uint32_t", "u32"),
            Scalar::Uint64 => ("uint64_t", "u64"),
            Scalar::Float32 | Scalar::MinFloat16 => ("float", "f32"),
            Scalar::Float64 => ("double", "f64"),
            _ => panic!("{scalar:?}"),
        };
        if self == Self::Rust { rust } else { c }
    }

    /// Statements that check each case's size, and each number's type and place.
    fn checks(self, cases: &Cases) -> String {
        let mut out = String::new();
        for case in &cases.all {
            let name = self.struct_name(case);
            let bytes = case.buffer.buffer.bytes.unwrap().next_multiple_of(4);
            out += &match self {
                Self::Rust => format!("{{ let (it, bytes) = noise::<{name}, {bytes}>();\n"),
                _ => format!("{{ static {name} it; CHECK(sizeof it == {bytes});\n"),
            };
            if self == Self::Cpp {
                out += &format!("CHECK({}<{name}>());\n", name.replace("::", "::matches::"));
            }
            let mut leaves = Vec::new();
            self.leaves("it", 0, &case.buffer.buffer.members, &mut leaves);
            for Leaf { expression, offset, scalar } in leaves {
                let number = self.number(scalar);
                out += &match self {
                    Self::Rust => {
                        format!(
                            "check(&bytes[{offset}..], &{number}::to_ne_bytes({expression}));\n"
                        )
                    }
                    _ => format!("AT({number}, {expression}, {offset});\n"),
                };
            }
            out += "}\n";
        }
        out
    }
}

const C_CHECKS: &str = r#"
#include <stdio.h>
#define CHECK(fact) if (!(fact)) return fprintf(stderr, "line %d\n", __LINE__), 1
#define AT(type, leaf, offset) { type *own = &leaf; CHECK((char *)own - (char *)&it == offset); }
"#;

const RUST_CHECKS: &str = "
fn noise<T: Default, const BYTES: usize>() -> (T, [u8; BYTES]) {
    assert_eq!(size_of_val(&T::default()), BYTES);
    // No byte is one that would make a NaN, whose bits a copy need not keep.
    let bytes = std::array::from_fn(|index| (index * 37 % 113) as u8);
    (unsafe { std::mem::transmute_copy(&bytes) }, bytes)
}

#[track_caller]
fn check(buffer: &[u8], number: &[u8]) {
    assert!(buffer.starts_with(number));
}
";

const STRICT: [&str; 6] = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic", "-Werror"];

fn run_c(host: Host, kind: &str, compiler: &str, flags: &[&str]) {
    let cases = Cases::new();
    cases.generate(kind, "all.h");
    let checks = host.checks(&cases);
    let main = format!("#include \"all.h\"{C_CHECKS}int main(void) {{\n{checks}return 0;\n}}\n");
    let folder = cases.folder.with("main.c", main);
    folder.run(compiler, &[flags, &STRICT, &["main.c", "-o", "main"]].concat()).succeeds();
    folder.run(folder.path("main"), &[]).succeeds();
}

#[test]
#[ignore = "needs cc"]
fn in_c() {
    run_c(Host::C, "c", "cc", &["-std=c99"]);
}

#[test]
#[ignore = "needs c++"]
fn in_cpp() {
    run_c(Host::Cpp, "cpp", "c++", &["-x", "c++", "-std=c++14"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs a rustc for Windows, which Wine has not")]
fn in_rust() {
    let cases = Cases::new();
    cases.generate("rust", "all.rs");
    let checks = Host::Rust.checks(&cases);
    let allowed = "#[allow(unused_braces, unused_parens)]";
    let main = format!("include!(\"all.rs\");{RUST_CHECKS}{allowed}\nfn main() {{\n{checks}}}\n");
    let folder = cases.folder.with("main.rs", main);
    folder.run("rustc", &["--edition", "2024", "-D", "warnings", "main.rs"]).succeeds();
    folder.run(folder.path("main"), &[]).succeeds();
}

/// The headers' own assertions are the check.
#[test]
#[ignore = "needs clang-22"]
fn under_the_rules_of_msvc_and_of_other_machines() {
    let cases = Cases::new();
    cases.generate("c", "all.h");
    cases.generate("cpp", "all.hpp");
    let folder = cases.folder.with("c.c", "#include \"all.h\"\n");
    folder.write("both.cpp", "#include \"all.h\"\n#include \"all.hpp\"\n");
    for target in ["x86_64-windows-msvc", "i686-windows-msvc", "aarch64-linux", "i686-linux"] {
        for file in [["c.c", "-std=c11"], ["both.cpp", "-std=c++14"], ["both.cpp", "-std=c++20"]] {
            let flags = ["-target", target, "-ffreestanding", "-fsyntax-only"];
            folder.run("clang-22", &[&flags[..], &STRICT, &file].concat()).succeeds();
        }
    }
}

#[test]
#[ignore = "needs MinGW"]
fn after_the_headers_of_windows() {
    let cases = Cases::new();
    cases.generate("c", "all.h");
    let folder = cases.folder.with("c.c", "#include <windows.h>\n#include \"all.h\"\n");
    let arguments = [&STRICT[..], &["-fsyntax-only", "c.c"]].concat();
    folder.run("x86_64-w64-mingw32-gcc", &arguments).succeeds();
}
