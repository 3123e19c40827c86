//! The signature of a text that has no other files, ready to be shown in any form.

use rootsig::diagnostic::{Code, Report};
use rootsig::{Purpose, RootSignature};
use rootsig_fs::Files;
use rootsig_input::{Input, Loaded, Origin, Project, Request};

/// A signature that was built, and what to give the other commands for the same one.
#[non_exhaustive]
pub struct Preview {
    /// The project that built it.
    pub project: Project,
    /// Its input, in which it is chosen.
    pub origin: Origin,
    /// The signature.
    pub signature: RootSignature,
    /// All that came of loading it.
    pub loaded: Loaded,
}

impl Preview {
    /// Builds the signature called `name`, or else the only one. Unlike in a build, a missing
    /// header is no error unless it leaves a gap in the signature's text.
    pub fn new(input: &Input, request: &Request, name: Option<&str>) -> Result<Self, Vec<Report>> {
        let load = |purpose| {
            let project =
                Project::with_files(request.clone(), Files::in_memory()).for_purpose(purpose);
            let origin = Origin::Opened(project.open(&Origin::Loaded(input.clone()))?.named(name));
            let loaded = project.load(&origin);
            match loaded.signature.clone() {
                Some(signature) => Ok(Self { project, origin, signature, loaded }),
                None => Err(loaded.reports),
            }
        };
        load(Purpose::Build).or_else(|reports| {
            let errors = reports.into_iter().filter(Report::is_error);
            let (missing, others): (Vec<_>, Vec<_>) =
                errors.partition(|it| it.code == Code::MissingInclude);
            if others.is_empty() { load(Purpose::Check).or(Err(missing)) } else { Err(others) }
        })
    }
}
