//! Compiled shaders: their parts, verifying, inferring, editing and packing.

mod bad_input;
mod edit;
mod files;
mod fits;
mod fxc;
mod generate;
mod infer;
mod inspect;
mod library;
mod metadata;
mod metadata_peer;
mod pack;
mod peers;
mod properties;
mod rays;
mod recorded;
mod stages;
mod state_objects;
mod verify;
mod write_bitcode;
mod write_fxc;

use std::fs;

use rootsig::container::{Container, Digest, Part};
use rootsig_dxil::psv::{Psv, Resource, StageInfo};
use rootsig_dxil::{ResourceType, Stage};
use serde_json::Value;

use crate::support::{Folder, Run, compile, fixture};

/// A signature that fits both shaders of `pipeline.hlsl`, with nothing to remark on.
const PIPELINE: &str = "\
RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT),
CBV(b0),
CBV(b1, visibility = SHADER_VISIBILITY_PIXEL),
SRV(t0, visibility = SHADER_VISIBILITY_VERTEX),
DescriptorTable(SRV(t1, numDescriptors = 3), visibility = SHADER_VISIBILITY_PIXEL),
DescriptorTable(Sampler(s0), visibility = SHADER_VISIBILITY_PIXEL)
";

fn sample(name: &str) -> Vec<u8> {
    fs::read(fixture("shaders").join(name)).unwrap()
}

/// The rows of a file of cases.
fn rows(name: &str) -> Vec<Value> {
    let lines = String::from_utf8(sample(name)).unwrap();
    assert!(!lines.is_empty());
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// What `rootsig bindings` says of a container.
fn bindings(bytes: &[u8]) -> Value {
    Folder::new()
        .with("in", bytes)
        .rootsig(&["bindings", "in", "--format", "json"])
        .succeeds()
        .json()
}

/// A folder with the samples, and the pipeline's two as `vs.dxil` and `ps.dxil`.
fn samples() -> Folder {
    let folder = Folder::new().with("vs.dxil", sample("pipeline-vs.dxil"));
    for name in ["heap-indexed.dxil", "library.dxil", "library.hlsl", "unsigned-ps.dxil"] {
        folder.write(name, sample(name));
    }
    folder.with("ps.dxil", sample("pipeline-ps.dxil"))
}

/// Runs a command with each diagnostic on one line.
fn short(folder: &Folder, arguments: &[&str]) -> Run {
    folder.rootsig(&[arguments, &["--message-format", "short"]].concat())
}

fn container(parts: &[([u8; 4], &[u8])]) -> Vec<u8> {
    Container::new(parts.iter().map(|&(name, data)| Part::new(name, data)).collect())
        .to_bytes(Digest::Unsigned)
}

fn part(bytes: &[u8], name: [u8; 4]) -> Part<'_> {
    Container::parse(bytes).unwrap().part(name).unwrap()
}

/// The container with other contents in one part.
fn replace(bytes: &[u8], name: [u8; 4], data: &[u8]) -> Vec<u8> {
    let parts = Container::parse(bytes).unwrap().parts;
    let pair = |it: &Part| (it.name, if it.name == name { data } else { it.data }.to_vec());
    let parts: Vec<_> = parts.iter().map(pair).collect();
    container(&parts.iter().map(|(name, data)| (*name, &data[..])).collect::<Vec<_>>())
}

/// The shader with a signature embedded, whether or not it fits.
fn embed(shader: &[u8], signature: &str) -> Vec<u8> {
    rootsig_dxil::attach(&Container::parse(shader).unwrap(), &compile(signature))
}

/// A shader that binds these resources, each given by type, space, and first and last register.
fn shader(stage: Stage, resources: &[(ResourceType, u32, u32, u32)]) -> Vec<u8> {
    let mut psv = Psv::new(StageInfo::Other(stage));
    let resource = |&(kind, space, first, last)| Resource::new(kind, space, first, last);
    psv.resources = resources.iter().map(resource).collect();
    container(&[(Psv::NAME, &psv.write().unwrap())])
}
