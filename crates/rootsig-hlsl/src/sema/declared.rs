//! Every resource that a file declares.

use std::sync::Arc;

use rootsig::diagnostic::Report;
use rootsig_shader::Resource;
use rootsig_shader::code::Declaration;

use super::index::{Index, ItemId};
use super::resources::Resources;
use super::types::Resolver;
use super::{enables_16_bit_types, fragments, too_many_lookups};
use crate::headers::finder::Finder;
use crate::options::Options;
use crate::preprocess::trace::Trace;

impl Finder {
    /// The resources that are declared along a [scan's](crate::Scan::trace) trace, whether or not
    /// an entry point uses them. `options` are those of the scan. The error is that of a limit.
    pub fn declarations(
        &self,
        trace: &Trace,
        options: &Options,
    ) -> Result<Vec<Declaration>, Box<Report>> {
        if !trace.is_whole {
            return Ok(Vec::new());
        }
        let fragments = fragments::read(self, options, trace)?;
        let index = Index::new(&fragments);
        let read = |has_16_bit_types| all(Resolver::new(&index, has_16_bit_types, false));
        let resources = read(enables_16_bit_types(options, &fragments, &index));
        let narrowed = read(true);
        if index.is_exhausted() {
            return Err(too_many_lookups(trace).into());
        }
        let mut declarations = Vec::new();
        for ((resource, id), (narrowed, _)) in resources.into_iter().zip(narrowed) {
            let location = trace.source_map.locate(index.place(id, index.item(id).spot));
            let mut declaration = Declaration::new(resource, location);
            declaration.may_narrow = declaration.resource.buffer != narrowed.buffer;
            declarations.push(declaration);
        }
        Ok(declarations)
    }
}

fn all(resolver: Resolver) -> Vec<(Arc<Resource>, ItemId)> {
    let mut resources = Resources::new(resolver, None);
    let mut all = Vec::from_iter(resources.globals());
    for (id, _) in resolver.index.items() {
        all.extend(resources.of_item(id).into_iter().map(|resource| (resource, id)));
    }
    all
}
