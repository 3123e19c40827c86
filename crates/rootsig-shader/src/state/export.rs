//! What a library exports, and which signatures each export gets.

use rootsig::RecordKind;

use super::claims::Claims;
use crate::library::{HitGroup, Scope};
use crate::module::{Module, Shader};
use crate::stage::Stage;

/// A shader or a hit group, and the numbers of the signatures that it gets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export<'a> {
    /// Its name.
    pub name: &'a str,
    /// The hit group, if it is one.
    pub hit_group: Option<&'a HitGroup>,
    /// The shader, if it is one.
    pub shader: Option<&'a Shader>,
    /// Its global signature.
    pub global: Option<usize>,
    /// Its local signature.
    pub local: Option<usize>,
}

impl Export<'_> {
    /// A shader's stage.
    pub fn stage(&self) -> Option<Stage> {
        self.shader?.stage
    }

    /// The kind of record that it runs with, if any.
    pub fn record_kind(&self) -> Option<RecordKind> {
        match self.hit_group {
            Some(_) => Some(RecordKind::RayTracing),
            None => self.stage()?.record_kind(),
        }
    }
}

pub(super) fn all<'a>(module: &'a Module, claims: &Claims) -> Vec<Export<'a>> {
    let shaders = module.entry_points().map(|(_, shader)| Export {
        name: shader.name.as_deref().unwrap_or_default(),
        hit_group: None,
        shader: Some(shader),
        global: claims.on_shader(shader, Scope::Global).map(|claim| claim.signature),
        local: claims.on_shader(shader, Scope::Local).map(|claim| claim.signature),
    });
    let groups = module.hit_groups().map(|group| Export {
        name: &group.name,
        hit_group: Some(group),
        shader: None,
        global: claims.on_group(group, Scope::Global).map(|claim| claim.signature),
        local: claims.on_group(group, Scope::Local).map(|claim| claim.signature),
    });
    shaders.chain(groups).collect()
}
