//! Compiled shaders: what they bind, and the container parts that say so. It needs neither DXC nor
//! Windows, and does no I/O.
//!
//! ```
//! use rootsig_dxil::psv::{Psv, Resource, StageInfo};
//! use rootsig_dxil::{Bindings, ResourceType};
//! use rootsig_shader::{Verifier, infer};
//! use rootsig::container::{Container, Digest, Part};
//!
//! // A back end describes its shader,
//! let mut psv = Psv::new(StageInfo::Compute {});
//! psv.resources.push(Resource::new(ResourceType::UAV_TYPED, 0, 0, 0));
//! let part = psv.write()?;
//! let bytes = Container::new(vec![Part::new(Psv::NAME, &part)]).to_bytes(Digest::Unsigned);
//!
//! // and a tool asks what fits it.
//! let shaders = Bindings::of(&Container::parse(&bytes)?)?.module.shaders;
//! let inferred = infer(&shaders, Default::default(), &Default::default())?.signature;
//! assert_eq!(inferred.decompile(Default::default())?, "DescriptorTable(UAV(u0))\n");
//!
//! let signature = rootsig::compile("UAV(u0)", &Default::default())?;
//! let findings = Verifier::new(&signature).check("blur", &shaders[0]);
//! assert_eq!(findings[0].diagnostic.code.name(), "needs-table");
//! # Ok::<(), rootsig::Error>(())
//! ```
//!
//! # Map
//!
//! | To | Use |
//! |---|---|
//! | fill `rootsig-shader`'s model from DXC's or FXC's shader, or a library | [`Bindings`] |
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
mod strings;
mod summary;
mod varyings;

pub use bindings::{Bindings, is_shader};
pub use codes::{
    ComponentType, Interpolation, MinPrecision, ResourceShape, ResourceType, SemanticKind, Stage,
    SystemValue,
};
pub use edit::{attach, extract, set_part, strip};
pub use json::{assemble, inspect};
pub use rdat::{Subobject, record_kind, subobjects};
pub use summary::Summary;
