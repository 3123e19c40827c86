//! A function's declaration.

use std::ops::RangeInclusive;

use rootsig_shader::Stage;
use rootsig_shader::pack::Interpolation;

use super::symbol::Symbol;
use super::{BuiltIn, Lengths, Mentions, SemanticName, Spot, TypeName};

pub(crate) struct Function {
    /// How many arguments it takes.
    pub arity: RangeInclusive<usize>,
    pub has_body: bool,
    /// Whether it is a template, or is in one.
    pub is_template: bool,
    pub is_exported: bool,
    pub attributes: Attributes,
    /// What [`names_a_stage`] says of its name.
    pub has_shader_name: bool,
    /// Its result and its parameters.
    pub varyings: Vec<Varying>,
    /// What `patchconstantfunc` names.
    pub patch_function: Option<Symbol>,
    pub mentions: Mentions,
}

impl Function {
    pub fn is_marked(&self) -> bool {
        self.attributes.mark_a_shader() || self.is_exported
    }

    /// Most functions have a number without a semantic, which can be told without a lookup.
    pub fn has_bare_number(&self) -> bool {
        self.varyings.iter().any(|it| {
            let is_number = !matches!(
                it.type_name.built_in,
                None | Some(BuiltIn::Immaterial | BuiltIn::Object(_))
            );
            is_number && it.semantic.is_none() && (it.is_input || it.is_output)
        })
    }
}

/// Whether a name is like `VSMain`, `blur_ps`, `psShadow` or `PixelShader`.
pub(crate) fn names_a_stage(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    let first_word = name.split(|c: char| c.is_ascii_uppercase()).next().unwrap_or_default();
    ["VS", "PS"].iter().any(|it| name.starts_with(it) || name.ends_with(it))
        || ["main", "shader"].iter().any(|it| lower.starts_with(it) || lower.ends_with(it))
        || lower.split('_').chain([first_word]).any(|part| matches!(part, "vs" | "ps"))
        || matches!(&*lower, "vert" | "frag" | "vertex" | "pixel" | "fragment")
}

/// What a function's attributes say.
#[derive(Clone, Copy, Default)]
pub(crate) struct Attributes {
    pub has_signature: bool,
    /// Whether there is `[shader("…")]`.
    pub names_stage: bool,
    pub stage: Option<Stage>,
    pub has_clip_planes: bool,
    /// Whether a profile or a missing header could change them.
    pub are_doubtful: bool,
}

impl Attributes {
    pub fn mark_a_shader(self) -> bool {
        self.has_signature || self.stage.is_some()
    }
}

pub(crate) struct Varying {
    pub type_name: TypeName,
    pub lengths: Lengths,
    /// The parameter's name, or the function's.
    pub spot: Spot,
    pub semantic: Option<SemanticName>,
    pub interpolation: Option<Interpolation>,
    pub topology: Option<Topology>,
    pub is_input: bool,
    pub is_output: bool,
}

/// What a keyword says that a geometry or mesh shader's parameter holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Topology {
    /// `vertices`, `triangle` and the like: an array with one for each vertex.
    Vertices,
    Primitives,
    /// `indices` or `payload`, which are in no signature.
    Other,
}
