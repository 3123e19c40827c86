//! Generated C and Rust: the blob, and names for the numbers that calling code needs.
//!
//! The only text from outside is the prefix, which is reduced to letters, digits and `_`.

mod constants;
mod items;

use crate::signature::RootSignature;
pub use constants::{Constant, register_name};
pub use items::*;

impl RootSignature {
    /// The indices, sizes and offsets that generated code has, named after their registers.
    pub fn constants(&self) -> Vec<Constant> {
        constants::constants(self, self.container().len())
    }

    /// A header for C and C++ with the blob, `PREFIX_BLOB`, and a macro for each index, size and
    /// offset. `prefix` may be any text, such as a file's name.
    ///
    /// ```
    /// let signature = rootsig::compile("CBV(b0), DescriptorTable(SRV(t2))", &Default::default())?;
    /// assert!(signature.c_header("blur-pass").contains("#define BLUR_PASS_TABLE_T2_INDEX 1u\n"));
    /// # Ok::<(), rootsig::Error>(())
    /// ```
    pub fn c_header(&self, prefix: &str) -> String {
        let (prefix, blob) = (constant_case(prefix), self.container());
        c_header(&prefix, &blob[4..8], &c_items(&prefix, &self.constants(), Blob::Bytes(&blob)))
    }

    /// The same as Rust constants, to be a module's file or to be `include!`d.
    pub fn rust_module(&self, prefix: &str) -> String {
        let (prefix, blob) = (constant_case(prefix), self.container());
        rust_file(&rust_items(&prefix, &self.constants(), Blob::Bytes(&blob)))
    }
}
