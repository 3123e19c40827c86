//! What is read from a shader's source, with the places that it was read from.

use std::sync::Arc;

use rootsig::RootFlags;
use rootsig::diagnostic::{Location, Report};
use rootsig_shader::pack::Interface;
use rootsig_shader::{Module, Resource, VaryingId};

/// What a source file's entry points use.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Bindings {
    /// The entry points, as a compiled file would have them. A resource that has no `register`
    /// has none here, and the one that the compiler will choose is its `assigned`.
    pub module: Module,
    /// One for each of the module's shaders.
    pub entry_points: Vec<EntryPoint>,
}

/// A resource, and where it is given its register.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Registered {
    /// The resource, with the register that it has in no stage in particular.
    pub resource: Arc<Resource>,
    /// Its name, or that of the macro that declares it.
    pub name: Location,
    /// Its `register(…)`, or the use of the macro that has that.
    pub register: Location,
}

/// Where a shader is in the source, and how it comes to use what it does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntryPoint {
    /// Its function's name.
    pub location: Location,
    /// Whether it has `[RootSignature(…)]`.
    pub has_signature: bool,
    /// False if a profile or a missing header could change its attributes or its library's
    /// subobjects, or if the preprocessor has errors.
    pub is_sure: bool,
    /// One for each of the shader's resources.
    pub resources: Vec<Use>,
    /// One for each heap that it indexes, with that heap's flag.
    pub heaps: Vec<(RootFlags, Use)>,
    /// Why it may use more than is known, each as a report that is yet to be given its lint's level.
    pub gaps: Vec<Report>,
    /// Likewise, each resource that it uses in a register of another that it uses.
    pub clashes: Vec<Report>,
    /// The text through which a profile could change it, if none is given. It is among the gaps.
    pub needs_profile: Option<Location>,
    /// Its inputs and outputs, if it is a graphics stage.
    pub io: Option<IoDeclarations>,
    /// False if the size of its payload or its attributes depends on a profile, a missing header
    /// or whether 16-bit types are enabled.
    pub are_ray_sizes_sure: bool,
}

/// A shader's inputs and outputs, as they are declared.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct IoDeclarations {
    /// Those that are understood, for the packer.
    pub interface: Interface,
    pub(super) locations: [Vec<Location>; 3],
}

impl IoDeclarations {
    /// The name of the field, the parameter or the function that declares one.
    pub fn location(&self, (side, index): VaryingId) -> Option<&Location> {
        self.locations[side as usize].get(index)
    }
}

/// How an entry point reaches a resource.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Use {
    /// The resource's name where it is declared. A heap is declared nowhere.
    pub declaration: Option<Location>,
    /// Where code mentions it, or a member of it.
    pub mention: Location,
    /// The function, or the `static` variable, that this code belongs to.
    pub user: String,
    /// Unless that is the entry point, the call in the entry point that leads there.
    pub call: Option<Location>,
    /// False if that depends on which overload or method a call means, on a missing header, or on
    /// a profile that was not given.
    pub is_sure: bool,
    /// False if a buffer's size depends on those, or on whether 16-bit types are enabled.
    pub is_size_sure: bool,
}
