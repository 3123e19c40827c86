//! Whose rules a shader is read by.

use rootsig_shader::MatrixOrder;

use crate::options::Profile;
use crate::preprocess::trace::Trace;

const MACRO_16_BIT: &str = "__HLSL_ENABLE_16_BIT";

/// A compiler, as far as layouts and registers depend on it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Dxc,
    /// FXC up to shader model 5.0, where each element of an array is bound on its own.
    Fxc50,
    Fxc51,
}

#[derive(Clone, Copy)]
pub(super) struct Target {
    pub dialect: Dialect,
    pub model: Option<(u32, u32)>,
    /// Whether `half` and the `min16` types take 16 bits.
    pub has_16_bit_types: bool,
    /// Whether those are only inferred, although the text tests the macro that tells of them.
    pub lacks_16_bit_macro: bool,
    /// What `-Zpr` or `-Zpc` says.
    pub matrix_order: Option<MatrixOrder>,
    /// Whether an unused resource keeps its register from others.
    pub reserves_unused: bool,
    pub auto_binding_space: Option<u32>,
}

impl Target {
    pub fn new(trace: &Trace, needs_16_bit_types: bool) -> Self {
        let options = &trace.options;
        let model = options.profile.map(Profile::model);
        let dialect = match model {
            _ if !options.is_fxc() => Dialect::Dxc,
            Some(model) if model < (5, 1) => Dialect::Fxc50,
            _ => Dialect::Fxc51,
        };
        let is_dxc = dialect == Dialect::Dxc;
        let has_macro = |it: &String| it.split('=').next() == Some(MACRO_16_BIT);
        let is_told = options.enables_16_bit_types || options.defines.iter().any(has_macro);
        let is_inferred = is_dxc && needs_16_bit_types && !is_told;
        let mut files = trace.source_map.files.iter();
        Self {
            dialect,
            model,
            has_16_bit_types: is_dxc && is_told || is_inferred,
            lacks_16_bit_macro: is_inferred && files.any(|it| it.text().contains(MACRO_16_BIT)),
            matrix_order: options.matrix_order,
            reserves_unused: dialect == Dialect::Fxc50
                || is_dxc && options.reserves_unused_registers,
            auto_binding_space: options.auto_binding_space.filter(|_| is_dxc),
        }
    }

    pub fn is_dxc(self) -> bool {
        self.dialect == Dialect::Dxc
    }

    /// The order of a matrix that neither a keyword nor a pragma gives one.
    pub fn default_order(self) -> MatrixOrder {
        self.matrix_order.unwrap_or(MatrixOrder::ColumnMajor)
    }
}
