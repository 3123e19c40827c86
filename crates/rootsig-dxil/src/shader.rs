//! What a compiled shader needs of a root signature.

use rootsig::container::Container;
use rootsig::diagnostic::Code;
use rootsig::{Error, Registers, RootFlags, Visibility};

use crate::codes::{Stage, SystemValue};
use crate::io::IoSignature;
use crate::psv::{Psv, Resource, program_stage};

/// Bits of the SFI0 part, and the root flags that they need.
const HEAP_FEATURES: [(u32, RootFlags); 2] = [
    (0x200_0000, RootFlags::CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED),
    (0x400_0000, RootFlags::SAMPLER_HEAP_DIRECTLY_INDEXED),
];

/// A compiled shader, as far as a root signature is concerned.
#[derive(Clone, Debug)]
pub struct Shader {
    stage: Stage,
    pub(crate) visibility: Visibility,
    pub(crate) bindings: Vec<(Registers, Resource)>,
    /// The flags for the descriptor heaps that it indexes.
    pub(crate) heap_flags: RootFlags,
    pub(crate) reads_vertex_buffers: bool,
}

impl Shader {
    /// Reads a container. It fails with `cannot-verify` if the bindings are not recorded in a form
    /// that can be read, as in a library or FXC's output.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let container = Container::parse(bytes)?;
        let cannot = |reason: &str| {
            crate::error(Code::CannotVerify, format!("cannot verify or infer bindings: {reason}"))
        };
        let has = |name: &[u8; 4]| container.part(*name).is_some();
        let psv = match Psv::of(&container)? {
            _ if has(b"RDAT") => {
                return Err(cannot(
                    "this is a library, \
                     whose functions are bound by global and local signatures together",
                ));
            }
            Some(psv) => psv,
            None if has(b"SHEX") || has(b"SHDR") => {
                return Err(cannot(
                    "this shader is FXC's, which has no PSV0 part; compile it with DXC",
                ));
            }
            None => return Err(cannot("the container has no PSV0 part, so it is no DXIL shader")),
        };
        let stage = psv.stage.stage();
        if let Some(part) = container.part(*b"DXIL")
            && let Some(other) = program_stage(&container).filter(|&other| other != stage)
        {
            return Err(part
                .reader()
                .invalid(format!("the program's stage is `{other}`, and PSV0's is `{stage}`")));
        }
        let visibility = stage.visibility().ok_or_else(|| {
            cannot(&format!("the stage is `{stage}`, which is neither graphics nor compute"))
        })?;
        let binding = |resource: &Resource| match resource.registers() {
            Some(registers) => Ok((registers, *resource)),
            None => Err(cannot(&format!(
                "a resource's type is `{}`, which no register holds",
                resource.resource_type
            ))),
        };
        let bindings = psv.resources.iter().map(binding).collect::<Result<_, _>>()?;

        let features = container.part(*b"SFI0").map_or(Ok(0), |part| {
            part.reader().part(part.name, 8, "the feature flags")?.reader().u32("the feature flags")
        })?;
        let heap_flags = HEAP_FEATURES
            .into_iter()
            .filter(|(bit, _)| features & bit != 0)
            .map(|(_, flag)| flag)
            .collect();
        let inputs = container
            .part(IoSignature::INPUT)
            .filter(|_| stage == Stage::VERTEX)
            .map(IoSignature::read)
            .transpose()?;
        let is_generated =
            |value| matches!(value, SystemValue::VERTEX_ID | SystemValue::INSTANCE_ID);
        let reads_vertex_buffers = inputs
            .is_some_and(|it| it.entries.iter().any(|entry| !is_generated(entry.system_value)));
        Ok(Self { stage, visibility, bindings, heap_flags, reads_vertex_buffers })
    }

    /// The shader's stage.
    pub fn stage(&self) -> Stage {
        self.stage
    }
}
