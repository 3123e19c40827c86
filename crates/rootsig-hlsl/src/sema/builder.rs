//! Fills the model of shaders, an entry point at a time.

use rootsig::diagnostic::{Code, Diagnostic, Location};
use rootsig_shader::{Library, Shader, Stage};

use super::allocate::{Claim, allocate};
use super::assign::{self, name_of};
use super::bindings::{Bindings, EntryPoint, Use};
use super::entries::{Entry, Semantics};
use super::gaps::Gaps;
use super::guesses::Guesses;
use super::reach::{Reach, Route};
use super::resources::{Resources, Used};
use super::types::Resolver;
use super::{interface, rays};
use crate::options::Profile;
use crate::preprocess::trace::Trace;

pub(super) struct ModuleBuilder<'a> {
    resolver: Resolver<'a>,
    trace: &'a Trace,
    resources: Resources<'a>,
    gaps: Gaps<'a>,
    guesses: Guesses<'a>,
    bindings: Bindings,
    /// One for each resource of each shader that has yet to be given its registers.
    claims: Vec<Vec<Claim>>,
}

impl<'a> ModuleBuilder<'a> {
    pub fn new(resolver: Resolver<'a>, trace: &'a Trace) -> Self {
        let (bindings, claims) = Default::default();
        Self {
            resolver,
            trace,
            resources: Resources::new(resolver),
            gaps: Gaps::new(resolver),
            guesses: Guesses::new(resolver, trace),
            bindings,
            claims,
        }
    }

    pub fn shaders(mut self, entries: &[Entry]) -> Bindings {
        // A profile for a whole project is for its version, and not for every function's stage.
        let stage = self.trace.options.profile.and_then(Profile::stage);
        let stage =
            stage.filter(|it| entries.len() == 1 && matches!(it, Stage::Vertex | Stage::Pixel));
        for &entry in entries {
            self.add(entry, stage);
            self.assign_registers();
        }
        for (shader, it) in self.bindings.module.shaders.iter().zip(&mut self.bindings.entry_points)
        {
            it.clashes = assign::clashes(shader, it);
        }
        self.bindings
    }

    /// `is_sure` says that neither a profile nor a missing header could change the subobjects.
    pub fn library(mut self, library: Library, exports: &[Entry], is_sure: bool) -> Bindings {
        self.bindings.module.library = Some(library);
        exports.iter().for_each(|&entry| self.add(entry, None));
        if self.resolver.target.auto_binding_space.is_some() {
            self.assign_registers();
        }
        self.bindings.entry_points.iter_mut().for_each(|it| it.is_sure &= is_sure);
        self.bindings
    }

    fn add(&mut self, entry: Entry, profile_stage: Option<Stage>) {
        let index = self.resolver.index;
        let item = index.item(entry.id);
        let Some(function) = item.function() else { return };
        let is_library = self.bindings.module.library.is_some();
        let reach = Reach::of(self.resolver, entry.id);
        let semantics = Semantics::of(self.resolver.at(entry.id), function);
        let mut shader = Shader::new(match entry.attributes.stage {
            Some(Stage::Compute) if reach.uses(&["DispatchMesh"]) => Some(Stage::Amplification),
            None if entry.is_exported && is_library => Some(Stage::Library),
            stage => {
                let of_body = || reach.uses(&["clip", "discard"]).then_some(Stage::Pixel);
                stage.or(semantics.stage()).or_else(of_body).or(profile_stage)
            }
        });
        shader.name = Some(item.name.to_string());
        shader.reads_vertex_buffers =
            shader.stage == Some(Stage::Vertex) && semantics.reads_vertex_buffers();
        let resolver = self.resolver.at(entry.id);
        let graphics_stage = shader.stage.filter(|it| it.has_io());
        let io;
        (shader.io, io) =
            graphics_stage.map(|it| interface::read(resolver, self.trace, it)).unzip();
        let mut entry_point = EntryPoint {
            location: index.locate(entry.id),
            has_signature: entry.attributes.has_signature,
            is_sure: item.is_sure && !entry.attributes.are_doubtful && !self.trace.has_errors,
            resources: Vec::new(),
            heaps: Vec::new(),
            gaps: self.gaps.of(entry, &reach, is_library),
            needs_profile: self
                .foreign_stage_test(shader.stage)
                .or_else(|| self.guesses.affecting(entry.id, &reach)),
            clashes: Vec::new(),
            io,
            are_ray_sizes_sure: rays::add_sizes(resolver, function, &mut shader),
        };
        entry_point.gaps.extend(entry_point.needs_profile.clone().map(Guesses::gap));
        self.add_resources(&mut shader, &mut entry_point, &reach);
        for &(flag, route) in &reach.heaps {
            shader.heap_flags |= flag;
            entry_point.heaps.push((flag, self.use_of(None, route)));
        }
        if is_library {
            shader.imports =
                reach.imports.iter().map(|&id| index.item(id).name.to_string()).collect();
            shader.imports.sort_unstable();
            shader.imports.dedup();
        }
        self.bindings.module.shaders.push(shader);
        self.bindings.entry_points.push(entry_point);
    }

    /// A condition that was given the profile's stage, if that is not this one.
    fn foreign_stage_test(&self, stage: Option<Stage>) -> Option<Location> {
        let given = self.trace.options.profile?.stage().filter(|&it| it != Stage::Library)?;
        let is_foreign = stage? != given && self.bindings.module.library.is_none();
        self.trace.stage_test.filter(|_| is_foreign).map(|it| self.trace.source_map.locate(it))
    }

    /// The entry point has its other gaps by now.
    fn add_resources(&mut self, shader: &mut Shader, entry_point: &mut EntryPoint, reach: &Reach) {
        // What is not understood may take any register.
        let is_whole = entry_point.gaps.is_empty();
        let mut claims = Vec::new();
        for Used { declared, declaration, route } in self.resources.used(reach, shader.stage) {
            let location = self.resolver.index.locate(declaration);
            entry_point.gaps.extend(declared.gap.map(|remark| {
                let message = format!("{} {remark}", name_of(&declared.resource));
                Diagnostic::new(Code::NotVerified, location.clone(), message)
            }));
            claims.push(if is_whole { declared.claim } else { Claim::Unknown });
            shader.resources.push(declared.resource);
            let used = self.use_of(Some(location), route);
            entry_point.resources.push(Use { is_size_sure: declared.is_size_sure, ..used });
        }
        self.claims.push(claims);
    }

    /// Does so for the shaders that were added since the last call, which are compiled together.
    fn assign_registers(&mut self) {
        let claims = std::mem::take(&mut self.claims);
        let Bindings { module, entry_points } = &mut self.bindings;
        let first = module.shaders.len() - claims.len();
        let shaders = &mut module.shaders[first..];
        let resources = shaders.iter().flat_map(|it| &it.resources).map(|it| &**it);
        if resources.clone().all(|it| it.register.is_some()) {
            return;
        }
        let all: Vec<_> = resources.zip(claims.iter().flatten().copied()).collect();
        let declared = self.resources.all_asked(shaders[0].stage);
        let mut assigned = allocate(self.resolver, &all, &declared).into_iter();
        for (shader, entry_point) in shaders.iter_mut().zip(&mut entry_points[first..]) {
            let own = assigned.by_ref().take(shader.resources.len());
            assign::apply(shader, entry_point, own);
        }
    }

    fn use_of(&self, declaration: Option<Location>, route: Route) -> Use {
        let locate = |place| self.trace.source_map.locate(place);
        Use {
            declaration,
            mention: locate(route.mention),
            user: self.resolver.index.item(route.user).name.to_string(),
            call: route.call.map(locate),
            is_sure: route.is_sure,
            is_size_sure: true,
        }
    }
}
