//! What a shader binds, and whether a root signature fits it.
//!
//! The model knows no file format and does no I/O. `rootsig-dxil` fills it from compiled shaders,
//! and `rootsig-hlsl` from source.
//!
//! ```
//! use rootsig::ResourceKind;
//! use rootsig_shader::{Resource, Shader, Shape, Stage, Verifier};
//!
//! let mut albedo = Resource::new(ResourceKind::Srv, Shape::Texture2D, 3);
//! albedo.name = Some("albedo".to_owned());
//! let mut shader = Shader::new(Some(Stage::Compute));
//! shader.resources.push(albedo.into());
//!
//! let signature = rootsig::compile("DescriptorTable(SRV(t0))", &Default::default())?;
//! let findings = Verifier::new(&signature).check("blur.hlsl", &shader);
//! assert!(findings[0].diagnostic.message.contains("uses `albedo` (Texture2D, t3 in space 0)"));
//!
//! let inferred = rootsig_shader::infer([&shader], Default::default(), &Default::default())?;
//! assert_eq!(inferred.signature.decompile(Default::default())?, "DescriptorTable(SRV(t3))\n");
//! # Ok::<(), rootsig::Error>(())
//! ```
//!
//! # Map
//!
//! | To | Use |
//! |---|---|
//! | describe what a file holds | [`Module`], with each [`Shader`], [`Resource`] and [`Buffer`] |
//! | show that | [`Module::to_text`], [`Module::to_json`] |
//! | verify shaders against one signature | [`Verifier`] |
//! | verify a library's exports against the signatures that they get | [`StateObject`] |
//! | show which those are, and each record | [`StateObject::explain`] |
//! | verify that a stage reads what the one before writes | [`link`] |
//! | give inputs and outputs their rows | [`pack`] |
//! | make a signature that fits | [`infer()`] |
//! | write C, C++ or Rust with the resources' names and structs | [`code`] |

pub mod code;
#[doc(hidden)]
pub mod enumeration;
pub mod pack;

mod buffer;
mod dense;
mod finding;
mod infer;
mod json;
mod library;
mod linkage;
mod module;
mod resource;
mod stage;
mod state;
mod text;
mod varying;
mod verify;

pub use buffer::{Buffer, MatrixOrder, Member, ROW_BYTES, Scalar, Struct, Type};
pub use dense::{Dense, DenseStruct};
pub use finding::Finding;
pub use infer::{Inferred, Placement, infer};
pub use library::{Association, HitGroup, Library, Scope, ShaderConfig, Subobject};
pub use linkage::{Mismatch, VaryingId, link};
pub use module::{Module, Shader};
pub use resource::{Assigned, Resource, Shape};
pub use stage::Stage;
pub use state::{Export, Overview, StateObject};
pub use varying::{Io, Varying, Varyings};
pub use verify::Verifier;
