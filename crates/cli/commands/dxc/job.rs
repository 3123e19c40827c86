//! Makes the binary: by compiling a signature, or by editing a compiled shader.

use std::path::{Path, PathBuf};

use rootsig::container::{Container, Digest, Part};
use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig_hlsl::Compiler;
use rootsig_input::compiler::options::PRIVATE;
use rootsig_input::{Config, Form, Loaded, Origin, Request};

use super::invocation::Invocation;
use crate::binary::Binary;
use crate::console::Console;
use crate::{Failure, Outcome};

/// DXC's name for the entry where `-E` gives none.
const DEFAULT_ENTRY: &str = "main";

pub struct Job<'a> {
    pub invocation: &'a Invocation,
    pub input: &'a Path,
    /// Every file that has been read, the input first.
    pub sources: Vec<PathBuf>,
    pub headers: Vec<PathBuf>,
}

impl<'a> Job<'a> {
    /// Refuses options that do not go together.
    pub fn new(invocation: &'a Invocation) -> Outcome<Self> {
        let usage = |message: &str| Err(Failure::Usage(message.to_owned()));
        let Invocation { edits, outputs, .. } = invocation;
        let Some(input) = &invocation.input else { return usage("no input file is given") };
        let needs_shader = edits.signature_to_set.is_some() || edits.signature_to_verify.is_some();
        let has_action = needs_shader
            || edits.extracts
            || !edits.stripped_parts.is_empty()
            || edits.private_data.is_some()
            || outputs.private_data.is_some()
            || outputs.signature.is_some();
        if invocation.compiles() && needs_shader {
            return usage(
                "`-setrootsignature` and `-verifyrootsignature` act on a compiled shader, \
                 so they take no `-T`",
            );
        }
        if !invocation.compiles() && !has_action {
            return usage("give `-T rootsig_1_1`, or an action on a compiled shader");
        }
        if edits.extracts && edits.signature_to_set.is_some() {
            return usage("`-extractrootsignature` and `-setrootsignature` cannot go together");
        }
        let sources =
            [file_of(input)].into_iter().chain(invocation.response_files.clone()).collect();
        Ok(Self { invocation, input, sources, headers: Vec::new() })
    }

    pub fn entry(&self) -> &'a str {
        self.invocation.entry.as_deref().unwrap_or(DEFAULT_ENTRY)
    }

    pub fn blob(&mut self, console: &mut Console) -> Outcome<Vec<u8>> {
        if self.invocation.compiles() { self.compile(console) } else { self.edit(console) }
    }

    fn compile(&mut self, console: &mut Console) -> Outcome<Vec<u8>> {
        let rts0 = console.valid(self.signature(self.input))?.rts0();
        let is_skipped = self.invocation.skips_validation || self.invocation.edits.extracts;
        let digest = if is_skipped { self.unvalidated() } else { Digest::Valid };
        Ok(Container::new(vec![Part::new(Part::RTS0, &rts0)]).to_bytes(digest))
    }

    /// The shader, after the actions that were asked for.
    fn edit(&mut self, console: &mut Console) -> Outcome<Vec<u8>> {
        let edits = &self.invocation.edits;
        let binary = Binary::read_container(console, self.input)?;
        let mut container = binary.parse(console, Container::parse)?;
        let mut fitting = |path: &PathBuf| {
            self.sources.push(file_of(path));
            console.fitting(self.signature(path), &binary.input).map(|it| it.rts0())
        };
        edits.signature_to_verify.as_ref().map(&mut fitting).transpose()?;
        let rts0 = edits.signature_to_set.as_ref().map(&mut fitting).transpose()?;
        if edits.extracts {
            return rootsig_dxil::extract(&container, self.unvalidated())
                .ok_or_else(|| console.fail(&nothing_to_extract(self.input, "root signature")));
        }
        let private =
            edits.private_data.as_ref().map(|path| Binary::read(console, path)).transpose()?;
        self.sources.extend(edits.private_data.clone());

        let rts0 = rts0.as_ref().map(|it| Part::new(Part::RTS0, it));
        let private = private.as_ref().map(|it| Part::new(PRIVATE, &it.input.bytes));
        container.parts.retain(|part| !edits.stripped_parts.contains(&part.name));
        for new in rts0.into_iter().chain(private) {
            rootsig_dxil::set_part(&mut container.parts, new);
        }
        Ok(container.to_bytes(container.digest()))
    }

    /// The digest of what no validator has seen. In DXC it is the validator that signs.
    fn unvalidated(&self) -> Digest {
        match self.invocation.compiler() {
            Compiler::Fxc => Digest::Valid,
            _ => Digest::Unsigned,
        }
    }

    /// Reads a signature, and notes the headers that it includes, even if it fails.
    fn signature(&mut self, path: &Path) -> Loaded {
        let mut request = Request::default();
        request.config = Config::Given(Box::new(self.invocation.settings.clone()));
        request.entry = self.invocation.entry.clone();
        if self.invocation.compiles() {
            request.entry = Some(self.entry().to_owned());
            request.form = Some(Form::Hlsl);
        }
        let loaded = crate::files::project(request).load(&Origin::of_path(path));
        let headers = loaded.headers.iter().map(|header| header.path().to_owned());
        self.sources.extend(headers.clone());
        self.headers.extend(headers);
        loaded
    }
}

/// A path without any `#NAME`.
fn file_of(path: &Path) -> PathBuf {
    Origin::of_path(path).path().unwrap_or(path).to_owned()
}

pub fn nothing_to_extract(shader: &Path, what: &str) -> Report {
    let message = format!("the shader has no {what} to extract");
    Diagnostic::new(Code::NoSignature, Source::opaque(shader).whole(), message)
}
