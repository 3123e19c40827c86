//! A file that is no signature: a compiled shader, or JSON about one.

use std::path::Path;
use std::sync::Arc;

use rootsig::Error;
use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig_input::{Form, Input, Origin, Project, Request};

use crate::console::Console;
use crate::{Failure, Outcome};

pub struct Binary {
    pub input: Input,
    pub source: Arc<Source>,
}

impl Binary {
    /// Reads a file as it is, or the one container that is chosen among a C header's arrays.
    pub fn read(console: &mut Console, path: &Path) -> Outcome<Self> {
        Self::read_in(console, &crate::files::project(Request::default()), &Origin::of_path(path))
    }

    /// The same, where the project's entry may choose an array.
    pub fn read_in(console: &mut Console, project: &Project, origin: &Origin) -> Outcome<Self> {
        let input = project.read(origin).map_err(|reports| console.fail_all(&reports))?;
        match input.decode() {
            Ok((Form::CArrays, _)) => Self::container_in(console, project, origin),
            _ => Ok(Self::new(input)),
        }
    }

    /// Reads what must be a container, and says so if it is something else.
    pub fn read_container(console: &mut Console, path: &Path) -> Outcome<Self> {
        Self::container_in(
            console,
            &crate::files::project(Request::default()),
            &Origin::of_path(path),
        )
    }

    /// The same, where the project's entry may choose an array.
    pub fn container_in(
        console: &mut Console,
        project: &Project,
        origin: &Origin,
    ) -> Outcome<Self> {
        project.container(origin).map(Self::new).map_err(|reports| console.fail_all(&reports))
    }

    fn new(input: Input) -> Self {
        Self { source: Source::opaque(&input.path), input }
    }

    /// Reports that the file is of the wrong kind.
    pub fn refuse(&self, console: &mut Console, message: &str) -> Failure {
        console.fail(&Diagnostic::new(Code::Malformed, self.source.whole(), message))
    }

    /// Places diagnostics in this file.
    pub fn locate(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Vec<Report> {
        diagnostics.into_iter().map(|it| it.locate(&self.source)).collect()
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
