//! An input's shaders as they are: what they bind, or their bytes.

use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Setting};
use rootsig::text::{listed, quote};
use rootsig_shader::Module;
use rootsig_shader::pack::{Interface, Side};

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

    /// The inputs and outputs of the one graphics stage in some HLSL, or of the one that is named.
    pub fn interface(&self, origin: &Origin) -> Diagnosed<Interface> {
        Diagnosed::of(|log| {
            let opened = self.open(origin)?;
            in_every_variant(&[&opened], log, Interface::eq, |variant, log| {
                interface(opened.select(variant), log)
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

fn interface(selection: Selection, log: &mut Log) -> Fallible<Interface> {
    selection.note_sources(log);
    let files = selection.shaders()?;
    log.reports.extend_from_slice(&selection.analysis.reports);
    let shaders = files.iter().flat_map(|file| file.module.shaders.iter().zip(&file.entry_points));
    let stages: Vec<_> =
        shaders.filter_map(|(shader, it)| Some((shader, it, it.io.as_ref()?))).collect();
    let whole = selection.analysis.source.whole();
    let error = match stages[..] {
        [(shader, entry_point, declared)] => {
            let mut unknown =
                shader.io.iter().flat_map(|io| Side::ALL.map(|side| &io[side].unknown)).flatten();
            let what = match (&entry_point.needs_profile, unknown.next()) {
                (None, None) => return Ok(declared.interface.clone()),
                (Some(place), _) => {
                    let message =
                        "the inputs and outputs may depend on the shader profile; give one";
                    let report = Diagnostic::new(Code::Unpackable, place.clone(), message);
                    return Err(vec![report.with_remedy(Setting::Profile, None)]);
                }
                (_, Some(semantic)) => {
                    semantic.as_deref().map_or("an input or output".to_owned(), quote)
                }
            };
            let message = format!("{what} is not understood, so the rows are unknown");
            Diagnostic::new(Code::Unpackable, entry_point.location.clone(), message)
        }
        [] => {
            let message =
                "there is no vertex, hull, domain, geometry, mesh or pixel shader to pack";
            Diagnostic::new(Code::NoShader, whole, message)
        }
        _ => {
            let names = listed(stages.iter().filter_map(|it| it.0.name.as_deref()).map(quote));
            let message = format!(
                "there are {} shaders: {names}; put `#` and the name of one after the path",
                stages.len()
            );
            Diagnostic::new(Code::AmbiguousSignature, whole, message)
        }
    };
    Err(vec![error])
}
