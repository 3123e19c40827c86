//! What names are taken from.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use rootsig::diagnostic::Location;
use rootsig::{Registers, ResourceKind};

use super::host_types::HostTypes;
use crate::module::Shader;
use crate::resource::Resource;

/// A resource in a source file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Declaration {
    /// The resource.
    pub resource: Arc<Resource>,
    /// Where its name is.
    pub location: Location,
    /// Whether it is a buffer that would be laid out otherwise with 16-bit types enabled.
    pub may_narrow: bool,
    /// The text through which a profile could change it, if none is given.
    pub needs_profile: Option<Location>,
    /// Whether it has no binding of its own, being a view of what is in `ResourceDescriptorHeap`.
    pub is_from_heap: bool,
}

impl Declaration {
    /// A declaration whose layout is not in doubt.
    pub fn new(resource: Arc<Resource>, location: Location) -> Self {
        Self { resource, location, may_narrow: false, needs_profile: None, is_from_heap: false }
    }
}

/// Declarations, indexed once for any number of signatures.
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    all: Vec<Declaration>,
    pub(super) from_heap: Vec<Declaration>,
    by_name: HashMap<String, usize>,
    /// Each one's kind, space and first register, and then its index.
    by_register: BTreeSet<(ResourceKind, u32, u32, usize)>,
}

impl Extend<Declaration> for Declarations {
    fn extend<T: IntoIterator<Item = Declaration>>(&mut self, declarations: T) {
        for declaration in declarations {
            if declaration.is_from_heap {
                self.from_heap.push(declaration);
                continue;
            }
            let Resource { ref name, kind, space, register, .. } = *declaration.resource;
            let index = self.all.len();
            self.by_name.extend(name.clone().map(|name| (name, index)));
            self.by_register.extend(register.map(|first| (kind, space, first, index)));
            self.all.push(declaration);
        }
    }
}

impl Declarations {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty() && self.from_heap.is_empty()
    }

    pub(super) fn named(&self, name: &str) -> Option<&Declaration> {
        self.by_name.get(name).map(|&index| &self.all[index])
    }

    /// Those whose first register is in one of `runs`, in the order of the source.
    pub(super) fn beginning_in(
        &self,
        runs: impl Iterator<Item = Registers>,
    ) -> impl Iterator<Item = &Declaration> {
        let within = |Registers { kind, space, first, last, .. }| {
            self.by_register.range((kind, space, first, 0)..=(kind, space, last, usize::MAX))
        };
        let indices: BTreeSet<usize> = runs.flat_map(within).map(|it| it.3).collect();
        indices.into_iter().map(|index| &self.all[index])
    }
}

pub(super) fn is_globals(resource: &Resource) -> bool {
    resource.name.as_deref() == Some(Resource::GLOBALS)
}

/// The resources that a signature is for.
#[derive(Clone, Debug)]
pub struct Resources<'a> {
    pub(super) shaders: Vec<&'a Shader>,
    pub(super) declarations: &'a Declarations,
    pub(super) types: Option<&'a HostTypes>,
}

impl<'a> Resources<'a> {
    /// What `shaders` use, and then whatever is declared at registers that those leave free. So a
    /// name stays while its last use is commented out.
    pub fn new(shaders: Vec<&'a Shader>, declarations: &'a Declarations) -> Self {
        Self { shaders, declarations, types: None }
    }

    /// The same, with a program's own types for the members of structs.
    #[must_use]
    pub fn with_types(self, types: &'a HostTypes) -> Self {
        Self { types: Some(types), ..self }
    }
}
