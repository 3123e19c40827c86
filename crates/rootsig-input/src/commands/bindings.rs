//! An input's shaders as they are: what they bind, or their bytes.

use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic};
use rootsig::text::{listed, quote};
use rootsig_shader::Module;

use super::variants::in_every_variant;
use crate::diagnosed::{Diagnosed, Fallible, Log};
use crate::formats::Input;
use crate::project::{Origin, Project, Selection};

impl Project {
    /// The shaders in an input, as one module. The origin's name, or else the request's, chooses an
    /// array, a function or a hit group.
    ///
    /// Of several arrays, it leaves out what ties a library's shaders to signatures. A shader that
    /// records no name goes by that of its array.
    pub fn bindings(&self, origin: &Origin) -> Diagnosed<Module> {
        Diagnosed::of(|log| {
            let opened = self.open(origin)?;
            in_every_variant(&[&opened], log, Module::eq, |variant, log| {
                module(opened.select(variant), log)
            })
        })
    }

    /// The one container in an input: the file itself, or a header's only or chosen array.
    pub fn container(&self, origin: &Origin) -> Fallible<Input> {
        let opened = self.open(origin)?;
        let Selection { analysis, name, .. } = opened.select(None);
        let mut containers = analysis.containers()?;
        if containers.is_empty() {
            return Err(vec![analysis.no_container()]);
        }
        let is_of_subobject = |name| analysis.declared().iter().any(|it| it.name() == Some(name));
        if name.is_some_and(|name| origin.name() == Some(name) && !is_of_subobject(name)) {
            let files = analysis.choose_shaders(name)?;
            containers
                .retain(|(part, _)| files.iter().any(|it| Arc::ptr_eq(&it.source, &part.source)));
        }
        if let [(_, only)] = containers[..] {
            return Ok(only.clone());
        }
        let names = listed(containers.iter().filter_map(|(part, _)| part.array_name()).map(quote));
        let message = format!(
            "there are {} arrays: {names}; put `#` and the name of one after the path",
            containers.len()
        );
        Err(vec![Diagnostic::new(Code::AmbiguousSignature, analysis.source.whole(), message)])
    }
}

fn module(selection: Selection, log: &mut Log) -> Fallible<Module> {
    let files = selection.shaders_with_gaps(log)?;
    let is_alone = files.iter().all(|file| Arc::ptr_eq(&file.source, &files[0].source));
    let mut whole = Module::default();
    for file in files {
        let mut module = file.module.clone();
        if let (Some(array), [only]) = (&file.array, &mut module.shaders[..])
            && module.library.is_none()
            && (only.name.is_none() || !is_alone)
        {
            only.name = Some(array.clone());
        }
        whole.shaders.extend(module.shaders);
        whole.library = whole.library.or(module.library.filter(|_| is_alone));
    }
    Ok(whole)
}
