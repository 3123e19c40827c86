//! What verification reports.

use rootsig::diagnostic::Diagnostic;

/// A diagnostic, and what it is about. A reader that knows where each shader and resource was
/// declared can use the indices to point there.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong, at its usual severity.
    pub diagnostic: Diagnostic,
    /// The signature whose input the diagnostic points into: 0 for a [`Verifier`](crate::Verifier)'s, or a
    /// [`StateObject`](crate::StateObject)'s number for it. With none it is about the whole module.
    pub signature: Option<usize>,
    /// In a state object, an index into the module's shaders.
    pub shader: Option<usize>,
    /// An index into that shader's resources.
    pub resource: Option<usize>,
}

impl Finding {
    pub(crate) fn new(diagnostic: Diagnostic, signature: Option<usize>) -> Self {
        Self { diagnostic, signature, shader: None, resource: None }
    }
}
