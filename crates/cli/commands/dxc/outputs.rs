//! The files that the options ask for, from the binary that was made.

use std::path::{Path, PathBuf};

use rootsig::container::{Container, Digest};
use rootsig::text::{byte_list, printable};
use rootsig_input::compiler::options::PRIVATE;

use super::job::{Job, nothing_to_extract};
use crate::console::Console;
use crate::{Outcome, depfile};

/// Each file's path and contents. What is only to be printed is printed here.
pub fn files(console: &mut Console, job: &Job, blob: &[u8]) -> Outcome<Vec<(PathBuf, Vec<u8>)>> {
    let wanted = &job.invocation.outputs;
    let container = || Container::parse(blob).ok();
    let mut files = Vec::new();
    if let Some(path) = &wanted.object {
        files.push((path.clone(), blob.to_vec()));
    }
    if let Some(path) = &wanted.header {
        files.push((path.clone(), header(job, blob).into()));
    }
    if let Some(path) = &wanted.signature {
        let signature = container().and_then(|it| rootsig_dxil::extract(&it, Digest::Valid));
        let missing = || console.fail(&nothing_to_extract(job.input, "root signature"));
        files.push((path.clone(), signature.ok_or_else(missing)?));
    }
    if let Some(path) = &wanted.private_data {
        let part = container().and_then(|it| it.part(PRIVATE));
        let missing = || console.fail(&nothing_to_extract(job.input, "private data"));
        files.push((path.clone(), part.ok_or_else(missing)?.data.to_vec()));
    }
    if wanted.wants_depfile {
        let rule = dependency_rule(console, job, &files)?;
        let path = wanted.depfile.clone().unwrap_or_else(|| job.input.with_extension("d"));
        files.push((path, rule.into()));
    } else if wanted.prints_dependencies {
        let rule = dependency_rule(console, job, &files)?;
        console.print(rule)?;
    }
    for header in job.headers.iter().filter(|_| wanted.prints_headers) {
        console.print(format!("; Opening file [{}]\n", printable(&header.to_string_lossy())))?;
    }
    Ok(files)
}

fn header(job: &Job, blob: &[u8]) -> String {
    let default = format!("g_{}", job.entry().replace(|c: char| !c.is_ascii_alphanumeric(), "_"));
    let name = job.invocation.outputs.variable.as_ref().unwrap_or(&default);
    format!("const unsigned char {name}[] = {{\n{}}};\n", byte_list(blob, "  "))
}

fn dependency_rule(
    console: &mut Console,
    job: &Job,
    files: &[(PathBuf, Vec<u8>)],
) -> Outcome<String> {
    let mut targets: Vec<&Path> = files.iter().map(|(path, _)| &**path).collect();
    if targets.is_empty() {
        targets.push(job.input);
    }
    let sources: Vec<&Path> = job.sources.iter().map(PathBuf::as_path).collect();
    depfile::rule(console, &targets, &sources)
}
