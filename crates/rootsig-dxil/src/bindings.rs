//! Fills the shader model from a container, whichever compiler wrote it.

use std::collections::HashMap;

use rootsig::container::Container;
use rootsig::diagnostic::{Code, Diagnostic};
use rootsig::{Error, RootFlags};
use rootsig_shader::{Module, Resource, Shader, Stage};

use crate::codes::{SystemValue, heap_flags};
use crate::error::cannot_verify;
use crate::io::IoSignature;
use crate::metadata::Metadata;
use crate::psv::{self, Psv, program_stage};
use crate::{fxc, rdat, varyings};

/// What a compiled shader or library binds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bindings {
    /// All that could be read.
    pub module: Module,
    /// Why some names, sizes or members could not be. Registers are never in doubt.
    pub flaws: Vec<Error>,
}

impl Bindings {
    /// Reads DXC's or FXC's shader, or DXC's library. It fails with `cannot-verify` on any other
    /// container, and with `malformed` if a part that gives registers is cut or inconsistent.
    pub fn of(container: &Container<'_>) -> Result<Self, Error> {
        let mut flaws = Vec::new();
        let module = match container.part(rdat::NAME) {
            Some(part) => rdat::module(container, part, &mut flaws)?,
            None => Module::new(vec![single_shader(container, &mut flaws)?], None),
        };
        Ok(Self { module, flaws })
    }

    /// The flaws as warnings, for a caller that carries on without what they cost.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let warning = |error: &Diagnostic| {
            let message = format!(
                "{}; names, sizes or members may be missing, so compile the shader again",
                error.message
            );
            Diagnostic::new(Code::UnreadableReflection, error.place, message)
        };
        self.flaws.iter().flat_map(Error::diagnostics).map(warning).collect()
    }
}

/// Whether a container is a shader or a library, rather than a signature or debug data alone.
pub fn is_shader(container: &Container<'_>) -> bool {
    let program_parts = [*b"DXIL", Psv::NAME, rdat::NAME];
    fxc::program_part(container).is_some()
        || program_parts.iter().any(|&it| container.part(it).is_some())
}

fn single_shader(container: &Container, flaws: &mut Vec<Error>) -> Result<Shader, Error> {
    let mut shader = match (Psv::of(container)?, fxc::program_part(container)) {
        (Some(psv), _) => dxil_shader(container, psv, flaws)?,
        (None, Some(part)) => fxc::shader(container, part, flaws)?,
        (None, None) => {
            return Err(cannot_verify(
                "the container has no PSV0 part, as DXC writes, and no program of FXC's",
            ));
        }
    };
    shader.heap_flags = indexed_heaps(container)?;
    shader.reads_vertex_buffers =
        shader.stage == Some(Stage::Vertex) && has_vertex_input(container)?;
    if shader.stage.is_some_and(Stage::has_io) {
        shader.io = varyings::read(container).map_err(|error| flaws.push(error)).unwrap_or(None);
    }
    Ok(shader)
}

fn dxil_shader(container: &Container, psv: Psv, flaws: &mut Vec<Error>) -> Result<Shader, Error> {
    let mut shader = Shader::new(Some(stage(container, &psv)?));
    let mut resources = psv.resources.iter().map(resource).collect::<Result<Vec<_>, _>>()?;
    shader.name = Some(psv.entry_name).filter(|name| !name.is_empty());
    if shader.name.is_none() || !resources.is_empty() {
        let metadata = Metadata::of(container, flaws);
        shader.name = shader.name.or(metadata.entry_name);
        let declarations = metadata.declarations.into_iter();
        let mut by_register: HashMap<_, _> =
            declarations.map(|it| ((it.kind, it.space, Some(it.first_register)), it)).collect();
        for resource in &mut resources {
            if let Some(it) =
                by_register.remove(&(resource.kind, resource.space, resource.register))
            {
                it.complete(resource);
            }
        }
    }
    shader.resources = resources.into_iter().map(Into::into).collect();
    Ok(shader)
}

fn stage(container: &Container, psv: &Psv) -> Result<Stage, Error> {
    let stage = psv.stage.stage();
    if let Some(part) = container.part(*b"DXIL")
        && let Some(other) = program_stage(container).filter(|&other| other != stage)
    {
        let problem = format!("the program's stage is `{other}`, and PSV0's is `{stage}`");
        return Err(part.reader().invalid(problem));
    }
    stage.model().filter(|_| stage.visibility().is_some()).ok_or_else(|| {
        cannot_verify(&format!("the stage is `{stage}`, and there is no RDAT part to go with it"))
    })
}

fn resource(listed: &psv::Resource) -> Result<Resource, Error> {
    listed.model().ok_or_else(|| {
        let resource_type = listed.resource_type;
        cannot_verify(&format!("a resource's type is `{resource_type}`, which no register holds"))
    })
}

fn indexed_heaps(container: &Container) -> Result<RootFlags, Error> {
    let Some(part) = container.part(*b"SFI0") else { return Ok(RootFlags::empty()) };
    let features = part.reader().part(part.name, 8, "the feature flags")?;
    features.reader().u32("the feature flags").map(heap_flags)
}

/// Whether an input comes from a vertex buffer, rather than from the system.
fn has_vertex_input(container: &Container) -> Result<bool, Error> {
    let Some(part) = container.part(IoSignature::INPUT).or(container.part(*b"ISGN")) else {
        return Ok(false);
    };
    let is_generated = |value| matches!(value, SystemValue::VERTEX_ID | SystemValue::INSTANCE_ID);
    Ok(IoSignature::read(part)?.entries.iter().any(|entry| !is_generated(entry.system_value)))
}
