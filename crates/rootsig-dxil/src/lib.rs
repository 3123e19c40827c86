//! Compiled shaders: what they bind, whether a root signature fits them, and the container parts
//! that say so. It needs neither DXC nor Windows, and does no I/O.
//!
//! ```
//! use rootsig_dxil::psv::{Psv, Resource, StageInfo};
//! use rootsig_dxil::{ResourceType, Shader, Verifier};
//! use rootsig::container::{Container, Digest, Part};
//!
//! // A back end describes its shader,
//! let mut psv = Psv::new(StageInfo::Compute {});
//! psv.resources.push(Resource::new(ResourceType::UAV_TYPED, 0, 0, 0));
//! let part = psv.write()?;
//! let bytes = Container::new(vec![Part::new(Psv::NAME, &part)]).to_bytes(Digest::Unsigned);
//!
//! // and a tool asks what fits it.
//! let shader = Shader::parse(&bytes)?;
//! let inferred = rootsig_dxil::infer([&shader], &Default::default())?;
//! assert_eq!(inferred.decompile(Default::default())?, "DescriptorTable(UAV(u0))\n");
//!
//! let signature = rootsig::compile("UAV(u0)", &Default::default())?;
//! assert_eq!(Verifier::new(&signature).check("blur", &shader)[0].code.name(), "needs-table");
//! # Ok::<(), rootsig::Error>(())
//! ```
//!
//! # Map
//!
//! | To | Use |
//! |---|---|
//! | check a signature against shaders | [`Shader`], [`Verifier`] |
//! | make a signature that fits | [`infer()`] |
//! | take out, remove or embed a signature | [`extract`], [`strip`], [`attach`] |
//! | find a library's signatures | [`subobjects`] |
//! | read or write PSV0 | [`psv`] |
//! | read or write ISG1, OSG1 and PSG1 | [`io`] |
//! | give inputs and outputs their registers | [`pack`] |
//! | turn a container into JSON, and back | [`inspect`], [`assemble`] |

pub mod io;
pub mod pack;
pub mod psv;

mod codes;
mod edit;
mod infer;
mod json;
mod rdat;
mod shader;
mod strings;
mod verify;

pub use codes::{
    ComponentType, Interpolation, MinPrecision, ResourceShape, ResourceType, SemanticKind, Stage,
    SystemValue,
};
pub use edit::{attach, extract, strip};
pub use infer::infer;
pub use json::{assemble, inspect};
pub use rdat::{Subobject, subobjects};
pub use shader::Shader;
pub use verify::Verifier;

use rootsig::diagnostic::{Code, Diagnostic, Span};

/// An error about an input as a whole.
fn error(code: Code, message: impl Into<String>) -> rootsig::Error {
    Diagnostic::new(code, Span::WHOLE, message).into()
}
