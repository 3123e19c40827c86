//! A file that is no signature: a compiled shader, or JSON about one.

use std::path::Path;
use std::sync::Arc;

use rootsig::Error;
use rootsig::container::Container;
use rootsig::diagnostic::{Code, Diagnostic, Source};
use rootsig_input::{Input, Origin, Project, Request};

use crate::console::Console;
use crate::{Failure, Outcome};

pub struct Binary {
    pub input: Input,
    pub source: Arc<Source>,
}

impl Binary {
    pub fn read(console: &mut Console, path: &Path) -> Outcome<Self> {
        let input = Project::new(Request::default())
            .read(&Origin::of_path(path))
            .map_err(|report| console.fail(&report))?;
        Ok(Self { source: Source::opaque(&input.path), input })
    }

    /// Reads a file that must be a container, and says so if it is something else.
    pub fn read_container(console: &mut Console, path: &Path) -> Outcome<Self> {
        let binary = Self::read(console, path)?;
        let found = match &binary.input.bytes[..] {
            _ if binary.is_container() => return Ok(binary),
            [] => "the file is empty",
            [0x03, 0x02, 0x23, 0x07, ..] => "this is SPIR-V",
            _ => "the file does not begin with `DXBC`",
        };
        let message = format!("{found}; a compiled shader is needed, as `dxc -Fo` writes one");
        Err(binary.refuse(console, &message))
    }

    pub fn is_container(&self) -> bool {
        self.input.bytes.starts_with(&Container::MAGIC)
    }

    /// Reports that the file is of the wrong kind.
    pub fn refuse(&self, console: &mut Console, message: &str) -> Failure {
        console.fail(&Diagnostic::new(Code::Malformed, self.source.whole(), message))
    }

    /// Runs a reader of the bytes, and reports its errors in this file.
    pub fn parse<'a, T>(
        &'a self,
        console: &mut Console,
        read: impl FnOnce(&'a [u8]) -> Result<T, Error>,
    ) -> Outcome<T> {
        read(&self.input.bytes).map_err(|error| console.fail_all(&error.locate(&self.source)))
    }

    /// The same for a reader of text.
    pub fn parse_text<T>(
        &self,
        console: &mut Console,
        read: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Outcome<T> {
        let source = Source::decode(&self.input.path, &*self.input.bytes)
            .map_err(|report| console.fail(&report))?;
        read(source.text()).map_err(|error| console.fail_all(&error.locate(&source)))
    }
}
