//! Tells from `[Shader("…")]` attributes which kinds of shader a library has.

use crate::preprocessor::Preprocessor;

const RAY_TRACING: [&str; 6] =
    ["raygeneration", "intersection", "anyhit", "closesthit", "miss", "callable"];

/// The kinds of shader in a file that a local signature can serve. Their records differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShaderKinds {
    /// Whether it has a work graph's node.
    pub has_nodes: bool,
    /// Whether it has a ray tracing shader.
    pub has_ray_tracing: bool,
}

impl ShaderKinds {
    /// Reads all of a shader's text.
    pub(crate) fn read(mut preprocessor: Preprocessor) -> Self {
        preprocessor.wants_all_text = true;
        let mut kinds = Self::default();
        let mut recent = [""; 3];
        while let Some(token) = preprocessor.next() {
            if let ["[" | ",", attribute, "("] = recent
                && attribute.eq_ignore_ascii_case("shader")
            {
                let stage = token.text.trim_matches('"').to_ascii_lowercase();
                kinds.has_nodes |= stage == "node";
                kinds.has_ray_tracing |= RAY_TRACING.contains(&&*stage);
            }
            recent = [recent[1], recent[2], token.text];
        }
        kinds
    }
}
