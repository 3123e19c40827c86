//! Times the language server from an edit to its diagnostics, and watches its memory.
//!
//! `cargo bench --profile release-lto --bench editor`; a number after `--` sets how many edits are made.

#![allow(clippy::disallowed_methods, reason = "these files are no run's inputs or outputs")]

use std::fmt::Write as _;
use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

const HEADERS: usize = 10;
const HEADER_BYTES: usize = 20 << 10;
const OPEN_FILES: usize = 500;
const MEMORY_MARKS: [usize; 2] = [1_000, 10_000];

const SIGNATURE: &str = r#"#define COMMON_RS \
    "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), " \
    "RootConstants(num32BitConstants = 12, b0), CBV(b1), " \
    "DescriptorTable(SRV(t0, numDescriptors = 16), UAV(u0, numDescriptors = 8)), " \
    "DescriptorTable(Sampler(s0, numDescriptors = 8), visibility = SHADER_VISIBILITY_PIXEL), " \
    "StaticSampler(s8, filter = FILTER_MIN_MAG_MIP_LINEAR, addressU = TEXTURE_ADDRESS_CLAMP), "
"#;
/// The shader's line that is edited, up to the register's letter.
const EDITED_LINE: &str = "[RootSignature(COMMON_RS \"CBV(";

fn main() -> io::Result<()> {
    // `cargo test --all-targets` runs this too, without `--bench`.
    let usual = if std::env::args().any(|it| it == "--bench") { MEMORY_MARKS[1] } else { 20 };
    let asked = std::env::args().find_map(|it| it.parse().ok());
    let edits = asked.filter(|&edits| edits > 0).unwrap_or(usual);

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("editor");
    let (shader, header_bytes) = write_project(&folder)?;
    let mut server = Server::start()?;
    server.exchange(r#""id": 1, "method": "initialize", "params": {"capabilities": {}}"#)?;

    let start = Instant::now();
    for index in 0..OPEN_FILES {
        server.open(&shader_path(&folder, index), &shader)?;
    }
    let (time, size) = (start.elapsed(), header_bytes >> 10);
    println!("opening {OPEN_FILES} shaders that each include {size} KB of headers: {time:.2?}");

    edit_shader(&mut server, &shader_path(&folder, 0), edits)?;
    edit_header(&mut server, &folder, edits.div_ceil(10))?;
    strain(&mut server, &folder, edits)?;
    server.process.wait().map(drop)
}

fn edit_shader(server: &mut Server, path: &Path, edits: usize) -> io::Result<()> {
    let mut times = Vec::with_capacity(edits);
    for version in 1..=edits {
        // No two edits give the same text.
        let number = version + 2;
        let (text, expected) = match version % 3 {
            0 => (format!("b2), CBV(b{number})\")]"), r#""diagnostics":[]"#),
            1 => (format!("t{number})\")]"), r#""code":"wrong-register""#),
            _ => (format!("b{number})\")]"), r#""code":"unbound""#),
        };
        let change = change(HEADERS, EDITED_LINE.len()..999, &text);
        let (answer, time) = server.change(path, version, &change)?;
        times.push(time);

        assert!(answer.contains(expected), "{answer}");
        if MEMORY_MARKS.contains(&version) || version == edits {
            let memory = server.resident_memory().unwrap_or("not told on this platform".to_owned());
            println!("resident memory after {version} edits: {memory}");
        }
    }
    print_percentiles("edits of a shader", times);
    Ok(())
}

/// Types in a comment of a header that all the shaders include.
fn edit_header(server: &mut Server, folder: &Path, edits: usize) -> io::Result<()> {
    let path = folder.join("lib0.hlsli");
    server.open(&path, &header(0))?;
    let edit = |version| {
        Ok(server.change(&path, version, &change(3, 0..999, &format!("// {version}")))?.1)
    };
    print_percentiles("edits of their header", (1..=edits).map(edit).collect::<io::Result<_>>()?);

    let start = Instant::now();
    let answer = server.exchange(r#""id": 2, "method": "rootsig/idle""#)?;
    assert!(answer.contains(r#""id":2"#), "{answer}");
    println!("checking the other shaders after that: {:.2?}", start.elapsed());
    Ok(())
}

/// Messages whose cost must grow no faster than `size`.
fn strain(server: &mut Server, folder: &Path, size: usize) -> io::Result<()> {
    let path = folder.join("long.rootsig");
    server.open(&path, "")?;
    let changes: Vec<String> = (0..size).map(|line| change(line, 0..0, "// a line\n")).collect();
    let (_, time) = server.change(&path, 1, &changes.join(","))?;
    println!("{size} changes in one message: {time:.2?}");

    let ranges: Vec<String> = (0..size).map(|index| format!("/*é*/SRV(t{index})")).collect();
    server.open(&path, &format!("DescriptorTable({})", ranges.join(",")))?;
    let start = Instant::now();
    let answer = server.exchange(&format!(
        r#""id": 3, "method": "textDocument/semanticTokens/full",
            "params": {{"textDocument": {{"uri": "{}"}}}}"#,
        uri_of(&path)
    ))?;
    assert!(answer.matches(',').count() > 10 * size, "{answer}");
    println!("the tokens of {size} ranges on one line that is not ASCII: {:.2?}", start.elapsed());
    Ok(())
}

fn print_percentiles(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, slow] = [50, 95].map(|it| times[(times.len() * it).div_ceil(100) - 1]);
    let count = times.len();
    println!("{count} {what} to diagnostics, 50th and 95th percentile: {median:.2?}, {slow:.2?}");
}

/// The JSON that replaces a part of a line.
fn change(line: usize, Range { start, end }: Range<usize>, text: &str) -> String {
    format!(
        r#"{{"text": {text:?}, "range": {{"start": {{"line": {line}, "character": {start}}},
            "end": {{"line": {line}, "character": {end}}}}}}}"#
    )
}

fn shader_path(folder: &Path, index: usize) -> PathBuf {
    folder.join(format!("shader{index}.hlsl"))
}

/// Writes the headers and the shaders, and gives a shader's text and the headers' size.
fn write_project(folder: &Path) -> io::Result<(String, usize)> {
    fs::create_dir_all(folder)?;
    let (mut shader, mut total) = (String::new(), 0);
    for index in 0..HEADERS {
        let header = header(index) + if index + 1 == HEADERS { SIGNATURE } else { "" };
        fs::write(folder.join(format!("lib{index}.hlsli")), &header)?;
        total += header.len();
        writeln!(shader, "#include \"lib{index}.hlsli\"").unwrap();
    }
    shader += EDITED_LINE;
    shader += "b2)\")]\nfloat4 main(float3 normal : NORMAL);\n";
    shader += "cbuffer Material : register(b2) { float4 tint; };\n";
    shader +=
        "float4 main(float3 normal : NORMAL) : SV_Target { return tint * Shade0_0(normal); }\n";
    (0..OPEN_FILES).try_for_each(|index| fs::write(shader_path(folder, index), &shader))?;
    Ok((shader, total))
}

/// Comments, macros, conditionals and functions, as an engine's headers have.
fn header(index: usize) -> String {
    let mut text = format!("#ifndef LIB{index}_HLSLI\n#define LIB{index}_HLSLI\n");
    for item in 0.. {
        if text.len() >= HEADER_BYTES {
            break;
        }
        let id = format!("{index}_{item}");
        write!(
            text,
            "
// Lights a surface with the sun and, at high quality, a rim term.
#define SCALE{id} {item}.5
#define WRAP{id}(x) \\
    saturate(((x) + SCALE{id}) / (1.0 + SCALE{id}))
struct Light{id} {{ float3 direction; float3 color; /* linear */ }};
float4 Shade{id}(float3 normal)
{{
    float3 lit = WRAP{id}(dot(normalize(normal), float3(0.3, 0.8, 0.5))).xxx;
#if defined(QUALITY) && QUALITY > 1
    lit += pow(1.0 - abs(normal.z), 4.0) / 8.0;
#endif
    return float4(lit, 1.0);
}}
"
        )
        .unwrap();
    }
    text + "#endif\n"
}

fn uri_of(path: &Path) -> String {
    let slashed = path.to_string_lossy().replace('\\', "/");
    let escape = |byte: u8| match byte {
        b'/' | b'.' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    format!("file:///{}", slashed.trim_start_matches('/').bytes().map(escape).collect::<String>())
}

struct Server {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Server {
    fn start() -> io::Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rootsig"));
        let mut process =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(process.stdout.take().expect("it is piped"));
        Ok(Self { process, output })
    }

    fn open(&mut self, path: &Path, text: &str) -> io::Result<String> {
        let uri = uri_of(path);
        self.exchange(&format!(
            r#""method": "textDocument/didOpen",
                "params": {{"textDocument": {{"uri": "{uri}", "version": 0, "text": {text:?}}}}}"#
        ))
    }

    /// Gives the diagnostics that follow, and how long they took.
    fn change(
        &mut self,
        path: &Path,
        version: usize,
        changes: &str,
    ) -> io::Result<(String, Duration)> {
        let uri = uri_of(path);
        let members = format!(
            r#""method": "textDocument/didChange", "params": {{"contentChanges": [{changes}],
                "textDocument": {{"uri": "{uri}", "version": {version}}}}}"#
        );
        let start = Instant::now();
        let answer = self.exchange(&members)?;
        let time = start.elapsed();
        assert!(answer.contains(&format!(r#""version":{version}"#)), "{answer}");
        Ok((answer, time))
    }

    /// Sends a message with these JSON members, and gives the next that comes back.
    fn exchange(&mut self, members: &str) -> io::Result<String> {
        let body = format!(r#"{{"jsonrpc": "2.0", {members}}}"#);
        let message = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.process.stdin.as_mut().expect("it is piped").write_all(message.as_bytes())?;

        let mut header = String::new();
        self.output.read_line(&mut header)?;
        self.output.read_line(&mut header)?;
        let length = header.trim_start_matches("Content-Length:").trim().parse();
        let mut answer = String::new();
        (&mut self.output).take(length.map_err(io::Error::other)?).read_to_string(&mut answer)?;
        Ok(answer)
    }

    fn resident_memory(&self) -> Option<String> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        Some(status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().to_owned())
    }
}
