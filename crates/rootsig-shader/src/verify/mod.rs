//! Whether a signature binds all that shaders use.

mod fit;
mod flags;
mod miss;
mod slots;
mod usage;

use rootsig::RootSignature;
use rootsig::diagnostic::Diagnostic;

pub(crate) use fit::Fit;
pub(crate) use slots::{Slot, Slots};
pub(crate) use usage::Usage;

use crate::finding::Finding;
use crate::module::Shader;

/// Verifies shaders against one global signature.
#[derive(Clone, Debug)]
pub struct Verifier {
    slots: Slots,
    usage: Usage,
}

impl Verifier {
    /// A verifier that has seen no shader.
    pub fn new(signature: &RootSignature) -> Self {
        Self { slots: Slots::new(signature, 0, None), usage: Usage::default() }
    }

    /// Every way in which the signature does not fit a shader. Messages call its file `file`.
    pub fn check(&mut self, file: &str, shader: &Shader) -> Vec<Finding> {
        let fit = Fit { file, shader, global: Some(&self.slots), local: None };
        let misplaced = flags::refuse_local(file, shader, &self.slots);
        misplaced.into_iter().chain(fit.check(&mut self.usage)).collect()
    }

    /// Counts as seen the shaders that another verifier of the same signature has seen.
    pub fn merge(&mut self, other: &Self) {
        self.usage.merge(&other.usage);
    }

    /// Notes on the parameters that none of the shaders so far has used, or only one stage.
    pub fn notes(&self) -> Vec<Diagnostic> {
        self.usage.notes(&self.slots)
    }
}
