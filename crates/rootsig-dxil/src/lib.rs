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
//! | fill `rootsig-shader`'s model from DXC's or FXC's shader, or a library | [`Bindings`] |
//! | check a signature against single shaders | [`Shader`], [`Verifier`] |
//! | make a signature that fits | [`infer()`] |
//! | take out, remove or embed a signature | [`extract`], [`strip`], [`attach`] |
//! | find a library's signatures | [`subobjects`] |
//! | read or write PSV0 | [`psv`] |
//! | read or write ISG1, OSG1 and PSG1 | [`io`] |
//! | give inputs and outputs their registers | [`pack`] |
//! | show all that is in a container | [`Summary`] |
//! | turn a container into JSON, and back | [`inspect`], [`assemble`] |

pub mod io;
pub mod pack;
pub mod psv;

mod bindings;
mod bitcode;
mod budget;
mod codes;
mod edit;
mod error;
mod fxc;
mod json;
mod metadata;
mod rdat;
mod shader;
mod strings;
mod summary;

pub use bindings::{Bindings, is_shader};
pub use codes::{
    ComponentType, Interpolation, MinPrecision, ResourceShape, ResourceType, SemanticKind, Stage,
    SystemValue,
};
pub use edit::{attach, extract, strip};
pub use json::{assemble, inspect, inspect_warning};
pub use rdat::{Subobject, record_kind, subobjects};
pub use shader::{Shader, Verifier, infer};
pub use summary::Summary;
