//! Generated C, C++ and Rust, with shaders' own names for indices and offsets, and their structs.
//!
//! ```
//! use rootsig::ResourceKind;
//! use rootsig::diagnostic::Source;
//! use rootsig_shader::code::{Declarations, Header, Language, Resources};
//! use rootsig_shader::{Resource, Shader, Shape};
//!
//! let mut albedo = Resource::new(ResourceKind::Srv, Shape::Texture2D, 3);
//! albedo.name = Some("albedo".to_owned());
//! let mut shader = Shader::new(None);
//! shader.resources.push(albedo.into());
//!
//! let text = "DescriptorTable(SRV(t0, numDescriptors = 4))";
//! let signature = rootsig::compile(text, &Default::default())?;
//! let mut header = Header::new(Language::Cpp);
//! let declarations = Declarations::default();
//! let resources = Resources::new(vec![&shader], &declarations);
//! header.add("mesh", &signature, &Source::opaque("mesh.hlsl").whole(), Some(&resources));
//! assert!(header.finish().contains("namespace offset {\nconstexpr unsigned albedo = 3;"));
//! # Ok::<(), rootsig::Error>(())
//! ```

// Resources are put in their `places`, and `buffers` lowered to the `structs` that a file's signatures
// share. With `names`, every identifier is then final, so that what is in `write` only prints.
mod buffers;
mod group;
mod header;
mod host_types;
mod identifiers;
mod names;
mod places;
mod prefixes;
mod record;
mod remarks;
mod reserved;
mod resources;
mod structs;
mod types;
mod write;

pub use header::Header;
pub use host_types::HostTypes;
pub use identifiers::Language;
pub use prefixes::Prefixes;
pub use remarks::needs_profile;
pub use resources::{Declaration, Declarations, Resources};
