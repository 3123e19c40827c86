//! Packing: gives a shader's inputs and outputs their places in 32 rows of four components.
//!
//! ```
//! use rootsig_shader::Stage;
//! use rootsig_shader::pack::{Element, Interface, Side, Strategy};
//!
//! let mut interface = Interface::new(Stage::Vertex);
//! interface.output =
//!     vec![Element::new("UV", 2), Element::new("COLOR", 4), Element::new("FOG", 1)];
//! let packed = interface.pack(Side::Output, Strategy::PrefixStable)?;
//! assert_eq!(packed.rows_used, 2);
//! assert_eq!(packed.places[2].start(), Some((0, 2)));
//! # Ok::<(), rootsig::Error>(())
//! ```

mod class;
mod codes;
mod element;
mod grid;
mod interface;
mod place;
mod report;
mod strategy;

use rootsig::Error;
use rootsig::diagnostic::{Code, Diagnostic, Span};

pub use codes::{ComponentType, Interpolation, SemanticKind};
pub use element::Element;
pub use interface::{Interface, Side};
pub use place::{Packed, Place, Strategy};
pub use report::Packing;

fn error(code: Code, message: impl Into<String>) -> Error {
    Diagnostic::new(code, Span::WHOLE, message).into()
}
