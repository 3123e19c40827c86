//! A library's subobjects, which say what signatures its shaders get.

use std::fmt;

/// The subobjects that bear on root signatures.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Library {
    /// Its `GlobalRootSignature`s and `LocalRootSignature`s.
    pub signatures: Vec<Subobject>,
    /// Its hit groups.
    pub hit_groups: Vec<HitGroup>,
    /// Its associations, but for those of a subobject that is known to be no signature.
    pub associations: Vec<Association>,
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
