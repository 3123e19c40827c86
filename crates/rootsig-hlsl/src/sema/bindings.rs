//! What is read from a shader's source, with the places that it was read from.

use std::sync::Arc;

use rootsig::RootFlags;
use rootsig::diagnostic::{Location, Report};
use rootsig_shader::{Module, Resource};

/// What a source file's entry points use.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Bindings {
    /// The entry points, as a compiled file would have them. A resource that has no `register`
    /// has none here, although a compiler would choose one.
    pub module: Module,
    /// One for each of the module's shaders.
    pub entry_points: Vec<EntryPoint>,
    /// The error for a limit that was passed, after which the module is empty.
    pub limit: Option<Report>,
    /// Notes on what is used but could not be read: an array's length, or a function's body.
    pub gaps: Vec<Report>,
    /// Under [`Entries::Mapped`](crate::Entries::Mapped), each resource that is declared with a
    /// register, whether or not it is used.
    #[doc(hidden)]
    pub registered: Vec<Registered>,
}

/// A resource, and where it is given its register.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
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
    /// One for each of the shader's resources.
    pub resources: Vec<Use>,
    /// One for each heap that it indexes, with that heap's flag.
    pub heaps: Vec<(RootFlags, Use)>,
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
}
