//! Fills the model of shaders, an entry point at a time.

use rootsig::diagnostic::{Code, Diagnostic, Location, Report};
use rootsig::text::quote;
use rootsig_shader::{Library, Shader, Stage};

use super::bindings::{Bindings, EntryPoint, Use};
use super::entries::{Entry, Varyings};
use super::index::ItemId;
use super::reach::{Reach, Route};
use super::resources::Resources;
use super::types::Resolver;
use crate::options::Profile;
use crate::preprocess::trace::Trace;

pub(super) struct ModuleBuilder<'a> {
    resolver: Resolver<'a>,
    trace: &'a Trace,
    resources: Resources<'a>,
    bindings: Bindings,
}

impl<'a> ModuleBuilder<'a> {
    pub fn new(resolver: Resolver<'a>, trace: &'a Trace) -> Self {
        Self { resolver, trace, resources: Resources::new(resolver), bindings: Bindings::default() }
    }

    pub fn shaders(mut self, entries: &[Entry]) -> Bindings {
        // A profile for a whole project is for its version, and not for every function's stage.
        let stage = self.trace.options.profile.and_then(Profile::stage);
        let stage =
            stage.filter(|it| entries.len() == 1 && matches!(it, Stage::Vertex | Stage::Pixel));
        entries.iter().for_each(|&entry| self.add(entry, stage));
        self.bindings
    }

    /// `is_sure` says that neither a profile nor a missing header could change the subobjects.
    pub fn library(mut self, library: Library, exports: &[Entry], is_sure: bool) -> Bindings {
        self.bindings.module.library = Some(library);
        exports.iter().for_each(|&entry| self.add(entry, None));
        self.bindings.entry_points.iter_mut().for_each(|it| it.is_sure &= is_sure);
        self.bindings
    }

    fn add(&mut self, entry: Entry, profile_stage: Option<Stage>) {
        let index = self.resolver.index;
        let item = index.item(entry.id);
        let Some(function) = item.function() else { return };
        let is_library = self.bindings.module.library.is_some();
        let reach = Reach::of(self.resolver, entry.id);
        let varyings = Varyings::of(self.resolver.at(entry.id), function);
        let mut shader = Shader::new(match entry.attributes.stage {
            Some(Stage::Compute) if reach.dispatches_mesh => Some(Stage::Amplification),
            None if entry.is_exported && is_library => Some(Stage::Library),
            stage => stage.or(varyings.stage()).or(profile_stage),
        });
        shader.name = Some(item.name.to_string());
        shader.reads_vertex_buffers =
            shader.stage == Some(Stage::Vertex) && varyings.reads_vertex_buffers();
        let mut entry_point = EntryPoint {
            location: index.locate(entry.id),
            has_signature: entry.attributes.has_signature,
            is_sure: item.is_sure && !entry.attributes.are_doubtful && !self.trace.has_errors,
            resources: Vec::new(),
            heaps: Vec::new(),
            gaps: Vec::new(),
        };
        for used in self.resources.used(&reach, shader.stage) {
            if used.lacks_length {
                let remark = "has a length that is not understood, so it is taken to be unbounded";
                entry_point.gaps.push(self.gap(used.declaration, remark));
            }
            if used.resource.register.is_none() && !is_library {
                let remark = "has no `register`, so a compiler will choose one";
                entry_point.gaps.push(self.gap(used.declaration, remark));
            }
            shader.resources.push(used.resource);
            let route = self.use_of(Some(index.locate(used.declaration)), used.route);
            entry_point.resources.push(Use { is_size_sure: used.is_size_sure, ..route });
        }
        for &id in &reach.unclosed {
            entry_point
                .gaps
                .push(self.gap(id, "is never closed by a `}`, so what it uses is unknown"));
        }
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

    fn gap(&self, id: ItemId, remark: &str) -> Report {
        let index = self.resolver.index;
        let message = format!("{} {remark}", quote(&index.item(id).name));
        Diagnostic::new(Code::NotVerified, index.locate(id), message)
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
