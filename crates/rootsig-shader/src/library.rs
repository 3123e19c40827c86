//! A library's subobjects, which say what signatures its shaders get.

use std::collections::HashMap;
use std::fmt;

/// The subobjects that bear on its shaders.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Library {
    /// Its `GlobalRootSignature`s and `LocalRootSignature`s.
    pub signatures: Vec<Subobject>,
    /// Its hit groups.
    pub hit_groups: Vec<HitGroup>,
    /// Its associations, but for those of a subobject that is known to be no signature.
    pub associations: Vec<Association>,
    /// Its `RaytracingShaderConfig`s.
    pub shader_configs: Vec<ShaderConfig>,
}

impl Library {
    /// Takes out the associations of subobjects that are no signatures. A shader config keeps
    /// the exports that they give it.
    pub fn separate_configurations(&mut self, is_configuration: impl Fn(&str) -> bool) {
        let mut exports: HashMap<String, Vec<Vec<String>>> = HashMap::new();
        for it in self.associations.extract_if(.., |it| is_configuration(&it.subobject)) {
            exports.entry(it.subobject).or_default().push(it.exports);
        }
        for config in &mut self.shader_configs {
            let lists = exports.remove(&config.name).unwrap_or_default();
            config.is_default = lists.is_empty() || lists.iter().any(Vec::is_empty);
            config.exports = lists.concat();
        }
    }
}

/// A `RaytracingShaderConfig`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShaderConfig {
    /// Its name.
    pub name: String,
    /// The largest payload that it allows, if that is known.
    pub payload_bytes: Option<u32>,
    /// Likewise the largest attributes.
    pub attribute_bytes: Option<u32>,
    /// The functions and hit groups that get it by name.
    pub exports: Vec<String>,
    /// Whether those get it that get no other.
    pub is_default: bool,
}

impl ShaderConfig {
    /// A default for all exports.
    pub fn new(
        name: impl Into<String>,
        payload_bytes: Option<u32>,
        attribute_bytes: Option<u32>,
    ) -> Self {
        Self {
            name: name.into(),
            payload_bytes,
            attribute_bytes,
            exports: Vec::new(),
            is_default: true,
        }
    }
}

/// Where a signature's arguments come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// The command list.
    Global,
    /// The shader's record.
    Local,
}

impl fmt::Display for Scope {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Global => "global",
            Self::Local => "local",
        })
    }
}

/// A signature that a library declares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subobject {
    /// Its name.
    pub name: String,
    /// Which kind it is.
    pub scope: Scope,
}

impl Subobject {
    /// A subobject of this name and kind.
    pub fn new(name: impl Into<String>, scope: Scope) -> Self {
        Self { name: name.into(), scope }
    }
}

/// Shaders that share a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HitGroup {
    /// Its name.
    pub name: String,
    /// Its any-hit shader's name.
    pub any_hit: Option<String>,
    /// Its closest-hit shader's name.
    pub closest_hit: Option<String>,
    /// Its intersection shader's name.
    pub intersection: Option<String>,
}

impl HitGroup {
    /// A group with no shaders.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), any_hit: None, closest_hit: None, intersection: None }
    }

    /// The names of the shaders that it has.
    pub fn shaders(&self) -> impl Iterator<Item = &str> {
        [&self.any_hit, &self.closest_hit, &self.intersection].into_iter().flatten().map(|it| &**it)
    }
}

/// A `SubobjectToExportsAssociation`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Association {
    /// Its own name.
    pub name: String,
    /// The name of the subobject that it hands out.
    pub subobject: String,
    /// The functions and hit groups that get it. With none, it is a default for all.
    pub exports: Vec<String>,
}

impl Association {
    /// An association of `subobject` with `exports`.
    pub fn new(
        name: impl Into<String>,
        subobject: impl Into<String>,
        exports: Vec<String>,
    ) -> Self {
        Self { name: name.into(), subobject: subobject.into(), exports }
    }
}
