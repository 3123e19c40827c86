//! Tells from `[Shader("…")]` attributes which kinds of shader a library has.

use rootsig::RecordKind;
use rootsig_shader::Stage;

use crate::preprocess::Preprocessor;
use crate::syntax::stage_named;

/// The kinds of shader in a file that a local signature can serve. Their records differ.
#[derive(Clone, Copy, Default)]
pub(crate) struct ShaderKinds {
    has_nodes: bool,
    has_ray_tracing: bool,
}

impl ShaderKinds {
    /// Reads all of a shader's text.
    pub fn read(mut preprocessor: Preprocessor) -> Self {
        preprocessor.wants_all_text = true;
        let mut kinds = Self::default();
        let mut recent = [""; 3];
        while let Some(token) = preprocessor.next() {
            if let ["[" | ",", attribute, "("] = recent
                && attribute.eq_ignore_ascii_case("shader")
            {
                let record = stage_named(token.text.trim_matches('"')).and_then(Stage::record_kind);
                kinds.has_nodes |= record == Some(RecordKind::WorkGraph);
                kinds.has_ray_tracing |= record == Some(RecordKind::RayTracing);
            }
            recent = [recent[1], recent[2], token.text];
        }
        kinds
    }

    pub fn are_all_nodes(self) -> bool {
        self.has_nodes && !self.has_ray_tracing
    }
}
