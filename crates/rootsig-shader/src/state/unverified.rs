//! What a library leaves to others, and so cannot be checked from it alone.

use std::collections::HashSet;

use rootsig::diagnostic::{Code, Diagnostic, Span};
use rootsig::limits::MAX_DIAGNOSTICS;
use rootsig::text::quote;

use crate::finding::Finding;
use crate::module::{Module, Shader};
use crate::stage::Stage;

pub(super) fn notes(file: &str, module: &Module) -> Vec<Finding> {
    let mut messages: Vec<String> =
        module.shaders.iter().filter_map(|shader| of_shader(file, shader)).collect();
    if !module.is_partial {
        messages.extend(of_subobjects(module));
    }
    let note =
        |message| Finding::new(Diagnostic::new(Code::NotVerified, Span::WHOLE, message), None);
    messages.into_iter().take(MAX_DIAGNOSTICS).map(note).collect()
}

fn of_subobjects(module: &Module) -> Vec<String> {
    let library = module.subobjects();
    let exports: HashSet<&str> = module.export_names().collect();
    let signatures: HashSet<&str> = library.signatures.iter().map(|it| &*it.name).collect();
    let of_groups = library.hit_groups.iter().filter_map(|group| {
        let missing = group.shaders().find(|name| !exports.contains(name))?;
        Some(names_stranger("hit group", &group.name, missing))
    });
    let of_associations = library.associations.iter().filter_map(|association| {
        let subobject = Some(&association.subobject).filter(|it| !signatures.contains(it.as_str()));
        let export = association.exports.iter().find(|it| !exports.contains(it.as_str()));
        Some(names_stranger("association", &association.name, subobject.or(export)?))
    });
    of_groups.chain(of_associations).collect()
}

fn of_shader(file: &str, shader: &Shader) -> Option<String> {
    if shader.stage == Some(Stage::Library) {
        let has_needs = !shader.resources.is_empty() || !shader.heap_flags.is_empty();
        return has_needs.then(|| {
            format!(
                "{} is not verified, since it gets the signatures of whichever shader calls it",
                shader.subject(file)
            )
        });
    }
    let import = shader.imports.first()?;
    Some(format!(
        "{} calls {}, which another library defines, so what that uses is not verified",
        shader.subject(file),
        quote(import)
    ))
}

fn names_stranger(kind: &str, name: &str, stranger: &str) -> String {
    format!(
        "the {kind} {} names {}, which this library does not define, so that is not verified",
        quote(name),
        quote(stranger)
    )
}
