//! The archive's `.props` and `.targets`, under `dotnet msbuild`.

use std::fs;

use super::archive::unpack;
use super::edit;
use crate::support::{Folder, Run, compile, fixture};

const SHADER: &str = "#include \"frame.hlsli\"\n[RootSignature(FRAME)] void main() {}";

/// Every character that MSBuild, a shell or a depfile gives a meaning, and that Windows allows.
const ODD: &str = "a %41 $(b) @(c) 'd'; e=f & #ü";

fn escape(text: &str) -> String {
    let escape = |c: char| match c {
        '%' | '$' | '@' | '\'' | ';' | '&' => format!("%{:02X}", c as u8),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

fn msbuild(folder: &Folder, arguments: &[&str]) -> Run {
    let command = [
        "DOTNET_CLI_TELEMETRY_OPTOUT=1",
        "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1",
        "DOTNET_GENERATE_ASPNET_CERTIFICATE=0",
        "DOTNET_NOLOGO=1",
        "DOTNET_EnableDiagnostics=0",
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
        "LC_ALL=C.UTF-8",
        &format!("DOTNET_CLI_HOME={}", folder.path("home").display()),
        "dotnet",
        "msbuild",
        "-nologo",
        "-nodeReuse:false",
    ];
    folder.run("env", &[&command, arguments].concat())
}

/// A project in a folder of its own, with the archive in its subfolder `sdk`.
struct Project {
    folder: Folder,
    name: &'static str,
}

impl Project {
    fn new(name: &'static str, items: &str) -> Self {
        let project = Self { folder: Folder::new(), name };
        unpack(&project.folder, &project.at("sdk"));
        project.set_items(items);
        project
    }

    fn at(&self, path: &str) -> String {
        format!("{}/{path}", self.name)
    }

    fn with(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        self.folder.write(&self.at(path), contents);
        self
    }

    fn set_items(&self, items: &str) {
        let text = format!(
            r#"<Project DefaultTargets="Build">
              <Import Project="sdk\share\rootsig\msbuild\rootsig.props" />
              <ItemGroup>{items}</ItemGroup>
              <Target Name="Build" />
              <Target Name="Clean" />
              <Import Project="sdk\share\rootsig\msbuild\rootsig.targets" />
            </Project>"#
        );
        self.folder.write(&self.at("game.proj"), text);
    }

    fn edit(&self, path: &str, contents: &str) {
        edit(&self.folder, &self.at(path), contents);
    }

    fn remove(&self, path: &str) {
        fs::remove_file(self.folder.path(&self.at(path))).unwrap();
    }

    fn run(&self, argument: &str) -> Run {
        msbuild(&self.folder, &[&self.at("game.proj"), argument])
    }

    /// Builds, and gives the names of the outputs that were made.
    #[track_caller]
    fn build(&self) -> Vec<String> {
        let run = self.run("-t:Build").succeeds();
        let lines = run.text().lines();
        let names = lines.filter_map(|it| it.trim().strip_prefix("Compiling root signature "));
        names.map(str::to_owned).collect()
    }

    /// Builds, and gives what would be in the error list.
    #[track_caller]
    fn errors(&self) -> String {
        self.run("-clp:ErrorsOnly").exits(1).text().to_owned()
    }

    fn output(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.folder.path(&self.at(&format!("obj/rootsig/{name}")))).ok()
    }

    fn header(&self, name: &str) -> String {
        String::from_utf8(self.output(name).unwrap()).unwrap()
    }
}

fn blob(text: &str) -> Option<Vec<u8>> {
    Some(compile(text).container())
}

#[test]
#[ignore = "needs python3 and dotnet"]
fn an_output_is_made_again_when_what_it_came_from_changes_and_only_then() {
    let items = |options: &str| {
        format!(
            r#"<Rootsig Include="shaders\a.hlsl" Emit="container" IncludeDirs="first;second" {options} />
               <Rootsig Include="b.rootsig" Emit="container" OutputFile="sub\b.bin" />"#
        )
    };
    let project = Project::new("game", &items(""))
        .with("shaders/a.hlsl", SHADER)
        .with("first/frame.hlsli", "#define FRAME \"CBV(b0)\"")
        .with("second/frame.hlsli", "#define FRAME \"UAV(u2)\"")
        .with("b.rootsig", "SRV(t0)");
    let a = ["a.rootsig.bin"];
    assert_eq!(project.build(), ["a.rootsig.bin", "b.bin"]);
    assert_eq!(project.output("sub/b.bin"), blob("SRV(t0)"));

    project.edit("second/frame.hlsli", "#define FRAME \"UAV(u3)\"");
    assert!(project.build().is_empty());

    project.edit("first/frame.hlsli", "#define FRAME \"CBV(b1)\"");
    assert_eq!(project.build(), a);
    assert_eq!(project.output(a[0]), blob("CBV(b1)"));

    project.remove("first/frame.hlsli");
    assert_eq!(project.build(), a);
    assert_eq!(project.output(a[0]), blob("UAV(u3)"));

    project.set_items(&items(r#"Version="1.0""#));
    assert_eq!(project.build(), a);
    assert_ne!(project.output(a[0]), blob("UAV(u3)"));

    project.remove("obj/rootsig/sub/b.bin");
    assert_eq!(project.build(), ["b.bin"]);

    // An unpacked program has the time of its build, which may be before that of the outputs.
    project.folder.run("touch", &["-d", "2020-01-01", "game/sdk/bin/rootsig"]).succeeds();
    assert_eq!(project.build().len(), 2);

    project.set_items(&items(r#"ExcludedFromBuild="true""#));
    assert!(project.build().is_empty());
    assert_eq!(project.output(a[0]), None);
}

#[test]
#[ignore = "needs python3 and dotnet"]
fn odd_paths_and_definitions_arrive_as_they_were_written_and_are_cleaned() {
    let odd = escape(ODD);
    let item = format!(
        r#"<Rootsig Include="{odd}.hlsl" Emit="container" IncludeDirs="{odd}\"
             Defines='HEAD="CBV(b0), \x53RV(t0), "; END=%3B; PAIR(a,b)=a' />"#
    );
    let header = format!("{ODD}/frame.hlsli");
    let project = Project::new("my $(game) & ü's=1", &item)
        .with(&format!("{ODD}.hlsl"), SHADER)
        .with(&header, "#define FRAME HEAD PAIR(\"UAV(u0)\", END)")
        .with("obj/rootsig/mine.txt", "");
    let output = format!("{ODD}.rootsig.bin");
    assert_eq!(project.build().len(), 1);
    assert_eq!(project.output(&output), blob("CBV(b0), SRV(t0), UAV(u0)"));
    assert!(project.build().is_empty());

    project.edit(&header, "#define FRAME \"CBV(b1)\"");
    project.build();
    assert_eq!(project.output(&output), blob("CBV(b1)"));

    project.run("-t:Clean").succeeds();
    let left = project.folder.run("find", &[&project.at("obj"), "-type", "f", "-printf", "%f\n"]);
    assert_eq!(left.text(), "mine.txt\n");
}

#[test]
#[ignore = "needs python3 and dotnet"]
fn diagnostics_reach_the_error_list_until_they_are_mended() {
    let project = Project::new("jeu (é)", r#"<Rootsig Include="*.hlsl" Emit="c" />"#)
        .with("a.hlsl", SHADER)
        .with("b.hlsl", "[RootSignature(\"CBV(t0)\")] void main() {}")
        .with("frame.hlsli", "\n#define FRAME \"SRV(t0), SRV(t0)\"");
    for _ in 0..2 {
        let errors = project.errors();
        assert!(errors.contains("jeu (é)/frame.hlsli(2,25): error overlap: "), "{errors}");
        assert!(errors.contains("b.hlsl(1,21): error "), "{errors}");
        assert_eq!(errors.lines().count(), 2, "{errors}");
    }

    project.remove("b.hlsl");
    project.edit("frame.hlsli", "#define FRAME \"RootConstants(num32BitConstants = 65, b0)\"");
    let warnings = project.run("-clp:WarningsOnly").succeeds();
    assert!(warnings.text().contains(": warning root-cost: "), "{}", warnings.text());

    project.remove("frame.hlsli");
    assert!(project.errors().contains("a.hlsl(1,"));

    project.set_items(r#"<Rootsig Include="a.hlsl" Emit="fortran" />"#);
    assert!(project.errors().contains("invalid value 'fortran'"));
    project.set_items(r#"<Rootsig Include="a.hlsl;sub\a.hlsl" />"#);
    assert!(project.errors().contains("would all be written to"));
}

#[test]
#[ignore = "needs python3 and dotnet"]
fn metadata_asks_for_each_kind_of_code() {
    let items = r#"
        <Rootsig Include="add.hlsl" Prefix="sum" />
        <Rootsig Include="add.hlsl" Emit="c" Names="true" OutputFile="names.h" Options="--tier 3" />
        <Rootsig Include="bare.rootsig" Shaders="add.cso" />
        <Rootsig Include="bare.rootsig" Emit="d3d12" Config="rootsig.toml" />
        <Rootsig Include="add.hlsl;bare.rootsig" All="true" OutputFile="all.hpp" />"#;
    let project = Project::new("game", items).with("rootsig.toml", "target = \"1.0\"");
    super::write_add_shader(&project.folder, "game");
    assert_eq!(project.build().len(), 5);
    assert!(project.header("add.rootsig.hpp").contains("namespace sum"));
    assert!(project.header("names.h").contains("Pass"));
    assert!(project.header("bare.rootsig.hpp").contains("struct Pass"));
    assert!(project.header("bare.rootsig.d3d12.h").contains("D3D_ROOT_SIGNATURE_VERSION_1_0"));
    assert!(project.header("all.hpp").contains("namespace add"));
    assert!(project.header("all.hpp").contains("namespace bare"));

    project.folder.run("touch", &["game/add.cso", "game/rootsig.toml"]).succeeds();
    assert_eq!(project.build(), ["bare.rootsig.hpp", "bare.rootsig.d3d12.h"]);
    project.edit("bare.rootsig", &format!("{}, SRV(t9)", super::ADD_SIGNATURE));
    assert_eq!(project.build(), ["bare.rootsig.hpp", "bare.rootsig.d3d12.h", "all.hpp"]);
}

#[test]
#[ignore = "needs python3 and dotnet"]
fn a_shader_that_asks_is_read_as_its_compiler_reads_it() {
    let items = r#"
        <FxCompile Include="a.hlsl" Rootsig="true" Prefix="first"
          AdditionalIncludeDirectories="common" PreprocessorDefinitions="SKINNED;OTHER=1" />
        <FxCompile Include="b.hlsl" />"#;
    let project = Project::new("game", items)
        .with("a.hlsl", SHADER)
        .with("common/frame.hlsli", "#ifdef SKINNED\n#define FRAME \"SRV(t7)\"\n#endif");
    assert_eq!(project.build(), ["a.rootsig.hpp"]);
    let header = project.header("a.rootsig.hpp");
    assert!(header.contains("namespace first") && header.contains("T7_INDEX"), "{header}");
}

/// Stands in for Visual C++'s targets, and prints what its tools would be given.
const VISUAL_CPP: &str = r#"<Project>
  <PropertyGroup><IntDir>x64\</IntDir><TLogLocation>x64\logs\</TLogLocation></PropertyGroup>
  <ItemDefinitionGroup><Link><AdditionalDependencies>d3d12.lib</AdditionalDependencies></Link></ItemDefinitionGroup>
  <ItemGroup><Link Include="main.obj" /></ItemGroup>
  <Target Name="ClCompile">
    <Error Condition="!Exists('x64\rootsig\mesh.rootsig.hpp')" Text="the header is late" />
    <Message Importance="high" Text="cl @(ClCompile->'%(AdditionalIncludeDirectories)')" />
    <Message Importance="high" Text="link @(Link->'%(AdditionalDependencies)') copy @(ReferenceCopyLocalPaths)" />
  </Target>
  <Target Name="Build" DependsOnTargets="ClCompile" />
</Project>"#;

#[test]
#[ignore = "needs python3, dotnet and c++"]
fn a_cpp_project_gets_the_header_the_library_and_the_logs() {
    let folder = Folder::new()
        .with("vc/Microsoft.Cpp.Default.props", "<Project />")
        .with("vc/Microsoft.Cpp.props", "<Project />")
        .with("vc/Microsoft.Cpp.targets", VISUAL_CPP);
    for name in ["package.vcxproj", "mesh.hlsl"] {
        folder.write(name, fs::read(fixture("builds/package").join(name)).unwrap());
    }
    let sdk = unpack(&folder, "sdk").display().to_string();
    let build = |library: &str| {
        let settings = format!("-p:VCTargetsPath=vc;Archive={sdk};RootsigLibrary={library}");
        msbuild(&folder, &["package.vcxproj", &settings])
    };
    assert!(build("both").exits(1).text().contains("must be `shared`, `static` or empty"));
    assert!(build("static").exits(1).text().contains("x86_64-pc-windows-msvc has it"));

    folder.write("sdk/lib/rootsig_capi.dll.lib", "");
    let printed = build("shared").succeeds().text().replace('\\', "/");
    for expected in [
        format!("x64/rootsig;{sdk}/include"),
        format!("link d3d12.lib;{sdk}/lib/rootsig_capi.dll.lib"),
        format!("copy {sdk}/bin/rootsig_capi.dll"),
    ] {
        assert!(printed.contains(&expected), "no {expected} in:\n{printed}");
    }

    let [program, include] =
        [fixture("builds/package/project.cpp").display().to_string(), format!("-I{sdk}/include")];
    let flags = ["-std=c++14", "-pedantic-errors", "-fsyntax-only", "-Ix64/rootsig"];
    folder.run("c++", &[&flags[..], &[&include, &program]].concat()).succeeds();

    let log = |name: &str| {
        let path = format!("x64/logs/rootsig.{name}.1.tlog");
        folder.run("iconv", &["-f", "UTF-16", "-t", "UTF-8", &path]).text().to_owned()
    };
    let [source, header, program] =
        ["mesh.hlsl", "x64/rootsig/mesh.rootsig.hpp", "sdk/bin/rootsig"]
            .map(|name| folder.path(name).display().to_string().to_uppercase());
    assert_eq!(log("read"), format!("^{source}\n{source}\n{program}\n"));
    assert_eq!(log("write"), format!("^{source}\n{header}\n"));
}
