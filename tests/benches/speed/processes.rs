//! Whole runs of the program.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const SHADERS: usize = 2000;
const COMPILED_SHADERS: usize = 1000;

const SMALL_SIGNATURE: &str = "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0), CBV(b1), SRV(t0), \
    DescriptorTable(SRV(t1, numDescriptors = 3), visibility = SHADER_VISIBILITY_PIXEL), StaticSampler(s0)";

fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().expect("the path is in a folder"))
        .and_then(|()| fs::write(path, contents))
        .expect("the folder is writable");
}

/// A command, and the exit status that shows that it did its job.
struct Run {
    command: Command,
    status: i32,
    /// A file that is given other bytes before each run.
    outdated: Option<PathBuf>,
}

impl Run {
    fn new<S: AsRef<OsStr>>(
        folder: &Path,
        program: impl AsRef<OsStr>,
        arguments: impl IntoIterator<Item = S>,
    ) -> Self {
        let mut command = Command::new(program);
        // Cargo's search path for libraries would slow the start of every program alike.
        command
            .args(arguments)
            .current_dir(folder)
            .env_remove("LD_LIBRARY_PATH")
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        Self { command, status: 0, outdated: None }
    }

    fn time(&mut self) -> Duration {
        self.outdated.iter().for_each(|path| write(path, "outdated"));
        let start = Instant::now();
        let status =
            self.command.status().unwrap_or_else(|error| panic!("{:?}: {error}", self.command));
        assert_eq!(status.code(), Some(self.status), "{:?}", self.command);
        start.elapsed()
    }

    /// The sum of the figures that GNU time prints for `format`.
    fn gnu_time(&self, format: &str) -> Option<f64> {
        let mut time = Command::new("time");
        time.args(["-f", format]).arg(self.command.get_program()).args(self.command.get_args());
        let said = time.current_dir(self.command.get_current_dir()?).output().ok()?.stderr;
        let said = String::from_utf8_lossy(&said);
        said.lines().last()?.split(' ').map(|it| it.parse::<f64>().ok()).sum()
    }

    /// The most memory that it had resident.
    fn memory(&self) -> String {
        self.gnu_time("%M").map_or("memory not measured".to_owned(), |kibibytes| {
            format!("{:.1} MB", kibibytes * 1024.0 / 1e6)
        })
    }
}

/// Each run's median time. They take turns, so that a busy moment touches all alike.
fn medians<const N: usize>(runs: &mut [Run; N], rounds: usize) -> [Duration; N] {
    let rounds: Vec<[Duration; N]> = (0..rounds).map(|_| runs.each_mut().map(Run::time)).collect();
    std::array::from_fn(|index| {
        let mut times: Vec<Duration> = rounds.iter().map(|round| round[index]).collect();
        times.sort();
        times[times.len() / 2]
    })
}

/// The given header, or else one of about 230 KB that is made up of guards, macros and functions.
pub fn large_header(folder: &Path, given: Option<&Path>) -> PathBuf {
    if let Some(given) = given {
        return std::path::absolute(given).expect("the header's path is valid");
    }
    let function = |index: usize| {
        let define = if index.is_multiple_of(4) {
            format!("#define SCALE_{index} {index}.0\n")
        } else {
            String::new()
        };
        format!(
            "{define}// Step {index} of the lighting.\nfloat3 shade_{index}(float3 normal, float3 light) {{\n    return saturate(dot(normal, light)) / 3.14159;\n}}\n"
        )
    };
    let functions: String = (0..1600).map(function).collect();
    let path = folder.join("sdk/large.hlsli");
    write(
        &path,
        format!(
            "#ifndef LARGE\n#define LARGE\n{functions}#define RS \\\n    \"{SMALL_SIGNATURE}\"\n#endif\n"
        ),
    );
    path
}

pub fn one_compile(rootsig: &Path, folder: &Path, header: &Path) {
    write(&folder.join("empty.rs"), "fn main() {}");
    Run::new(folder, "rustc", ["-O", "empty.rs"]).time();
    write(
        &folder.join("small.hlsl"),
        format!("#define RS \"{SMALL_SIGNATURE}\"\n[RootSignature(RS)] void main() {{}}\n"),
    );
    let compile = |input: &Path, extra: &[&str]| {
        let mut run = Run::new(folder, rootsig, [OsStr::new("compile"), input.as_os_str()]);
        run.command.args(["--allow", "needs-profile"]).args(extra);
        run
    };
    let mut runs = [
        Run::new::<&str>(folder, folder.join("empty"), []),
        compile(Path::new("small.hlsl"), &[]),
        compile(Path::new("small.hlsl"), &["-o", "same.bin"]),
        Run {
            outdated: Some(folder.join("other.bin")),
            ..compile(Path::new("small.hlsl"), &["-o", "other.bin"])
        },
        compile(header, &[]),
        compile(header, &["-o", "large.bin"]),
    ];
    let names = [
        "an empty Rust program",
        "a small file, to standard output",
        "a small file, to a file that has those bytes",
        "a small file, to a file that has others",
        "the large header, to standard output",
        "the large header, to a file that has those bytes",
    ];
    let times = medians(&mut runs, 1000);
    for ((name, time), run) in names.iter().zip(times).zip(&runs) {
        println!(
            "  {name}: {time:.2?}, {:.2} times; {}",
            time.div_duration_f64(times[0]),
            run.memory()
        );
    }
}

pub fn check_tree(rootsig: &Path, folder: &Path, header: &Path) {
    let include = header.parent().expect("the header is in a folder");
    let name = header.file_name().expect("the header has a name").display();
    let listed = Command::new(rootsig).arg("list").arg(header).output().expect("the program runs");
    let listed = String::from_utf8_lossy(&listed.stdout);
    let signature = listed.split_whitespace().next().expect("the header has a signature");
    let paths: Vec<PathBuf> = (0..SHADERS)
        .map(|index| folder.join(format!("tree/{}/shader{index}.hlsl", index / 100)))
        .collect();
    for (index, path) in paths.iter().enumerate() {
        write(
            path,
            format!(
                "#define SHADER_{index} 1
#include \"{name}\"
RWTexture2D<uint> target : register(u{register}, space999);
void put(uint2 pixel) {{ target[pixel] = {index}; }}
[RootSignature(\"DescriptorTable(UAV(u0, space = 999)), \" {signature})]
[numthreads(8, 8, 1)]
void main(uint3 id : SV_DispatchThreadID) {{ put(id.xy); }}
",
                register = usize::from(index + 1 == SHADERS),
            ),
        );
    }
    let mut check = [Run::new(
        folder,
        rootsig,
        [OsStr::new("check"), "tree".as_ref(), "-I".as_ref(), include.as_ref()],
    )];
    check[0].command.args(["--profile", "cs_6_6"]);
    let [time] = medians(&mut check, 9);
    // The last shader's resource is not bound, so failing now shows that declarations were read.
    check[0].command.args(["--deny", "unbound"]);
    check[0].status = 1;
    check[0].time();
    println!("  rootsig check of {SHADERS} shaders: {time:.2?}; {}", check[0].memory());

    // The definition makes cpp take the same branches.
    let cpp = |path: &PathBuf| {
        Run::new(
            folder,
            "cpp",
            [
                OsStr::new("-P"),
                "-D__hlsl_dx_compiler".as_ref(),
                "-I".as_ref(),
                include.as_ref(),
                path.as_ref(),
            ],
        )
        .time()
    };
    let baseline: Duration = paths.iter().map(cpp).sum();
    println!(
        "  cpp -P on each, one at a time: {baseline:.2?}, {:.0} times as long",
        baseline.div_duration_f64(time)
    );
}

/// Checks a folder of real shaders, with nothing set but the shader model.
pub fn check_engine(rootsig: &Path, shaders: &Path) {
    let mut check = [Run::new(shaders, rootsig, ["check", "--no-config", "--profile", "6_6"])];
    let [time] = medians(&mut check, 21);
    let processor = check[0].gnu_time("%U %S");
    let processor = processor.map_or("not measured".to_owned(), |it| format!("{it:.2} s"));
    println!("  check: {time:.2?}; processor time {processor}; {}", check[0].memory());
    let said = check[0].command.stderr(Stdio::piped()).output().expect("the program runs").stderr;
    println!("  {}", String::from_utf8_lossy(&said).lines().last().unwrap_or_default());
}

pub fn list_tree(rootsig: &Path, folder: &Path) {
    let define = |index| format!("#define RS{index} \"CBV(b{index}), SRV(t0)\"\n");
    write(&folder.join("listed/shared.hlsli"), (0..SHADERS).map(define).collect::<String>());
    for index in 0..SHADERS {
        let text =
            format!("#include \"shared.hlsli\"\n[RootSignature(RS{index})] void main() {{}}\n");
        write(&folder.join(format!("listed/{index}.hlsl")), text);
    }
    let commands = ["list", "check"];
    let mut runs = commands.map(|command| Run::new(folder, rootsig, [command, "listed"]));
    let times = medians(&mut runs, 9);
    for ((command, time), run) in commands.iter().zip(times).zip(&runs) {
        println!(
            "  {command} of {SHADERS} shaders that share as many macros: {time:.2?}; {}",
            run.memory()
        );
    }
}

/// Shaders that all include one header with mistakes, beside the same without them.
pub fn shared_mistakes(rootsig: &Path, folder: &Path) {
    const MISTAKES: usize = 50;
    const INCLUDERS: usize = 800;
    let mut runs = [("clean", 0), ("mistaken", 1)].map(|(name, space)| {
        let declare = |it| format!("Texture2D map{it} : register(t{it}, space{space});\n");
        let uses: String = (0..MISTAKES).map(|it| format!(" + map{it}.Load(0)")).collect();
        let header = format!(
            "#define RS \"DescriptorTable(SRV(t0, numDescriptors = {MISTAKES}))\"\n{}\
             float4 shade() {{ return 0{uses}; }}\n",
            (0..MISTAKES).map(declare).collect::<String>()
        );
        write(&folder.join(name).join("shared.hlsli"), header);
        let shader = "#include \"shared.hlsli\"\n\
                      [RootSignature(RS)] float4 main() : SV_Target { return shade(); }\n";
        (0..INCLUDERS).for_each(|it| write(&folder.join(format!("{name}/{it}.hlsl")), shader));
        Run::new(folder, rootsig, ["check", name])
    });
    let [clean, mistaken] = medians(&mut runs, 9);
    println!(
        "  check of {INCLUDERS} shaders: {clean:.2?}; with {MISTAKES} mistakes in their header: {mistaken:.2?}"
    );
}

pub fn scaling(rootsig: &Path, folder: &Path) {
    type Parameter = fn(usize) -> String;
    let kinds: [(&str, i32, Parameter); 3] = [
        ("valid", 0, |index| format!("SRV(t{index}),\n")),
        ("all misspelt", 1, |index| format!("SRV(t{index}, spcae = 1),\n")),
        ("all overlapping", 1, |_| "SRV(t0),\n".to_owned()),
    ];
    for (name, status, parameter) in kinds {
        let mut runs = [200, 2000, 20_000].map(|count| {
            let input = format!("{count}.rootsig");
            write(&folder.join(&input), (0..count).map(parameter).collect::<String>());
            Run { status, ..Run::new(folder, rootsig, ["compile", &input]) }
        });
        let [small, medium, large] = medians(&mut runs, 21);
        let steps = [medium.div_duration_f64(small), large.div_duration_f64(medium)];
        println!(
            "  {name}, 200, 2,000 and 20,000 parameters: {small:.2?}, {medium:.2?}, {large:.2?}; steps of {steps:.1?}"
        );
    }
}

/// Every shader has its reflection, so names, sizes and members are read.
pub fn verify(rootsig: &Path, folder: &Path) {
    let sets: [(&str, &[&str], &[&str]); 4] = [
        (
            "shaders",
            &["shaders/pipeline-vs.dxil", "shaders/pipeline-ps.dxil"],
            &["--source", SMALL_SIGNATURE],
        ),
        (
            "shaders with larger buffers and their own signatures",
            &["shaders/layouts/buffer-0.dxil", "shaders/layouts/buffer-7.dxil"],
            &[],
        ),
        (
            "shaders of model 5.0",
            &["direct3d/add.dxbc"],
            &["--source", "CBV(b0), DescriptorTable(SRV(t0), UAV(u0))"],
        ),
        ("libraries of four shaders", &["shaders/libraries/hit-group.dxil"], &[]),
    ];
    for (set, (name, fixtures, arguments)) in sets.into_iter().enumerate() {
        let paths: Vec<String> =
            (0..COMPILED_SHADERS).map(|index| format!("compiled{set}/{index}.cso")).collect();
        for (path, fixture) in paths.iter().zip(fixtures.iter().cycle()) {
            let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(fixture);
            write(&folder.join(path), fs::read(source).expect("the fixture is there"));
        }
        let mut run = [Run::new(folder, rootsig, ["verify"])];
        run[0].command.args(arguments).args(&paths);
        let [time] = medians(&mut run, 21);
        let each = time / COMPILED_SHADERS as u32;
        println!(
            "  {COMPILED_SHADERS} {name}, in one process: {each:.2?} each; {}",
            run[0].memory()
        );
    }
}
