//! Names the macros that hold signatures, and examines a header's only once for many shaders.

use std::sync::Arc;

use super::macros;
use crate::ast::symbol::fingerprint;
use crate::preprocess::{Expander, Macro, Tokens};
use crate::source::file::MacroNames;

/// The macros that are examined together. A shader's own macro has only the batches that use it
/// examined again.
const BATCH: usize = 64;

/// In the order of their definitions.
pub(crate) fn signature_macros(expander: &mut Expander) -> Vec<MacroNames> {
    let candidates = expander.macros.current();
    let by_file = candidates.chunk_by(|a, b| a.home.id == b.home.id);
    let batches = by_file.flat_map(|macros| macros.chunks(BATCH));
    batches.map(|batch| cached(expander, batch)).filter(|it| !it.is_empty()).collect()
}

fn cached<'a>(expander: &mut Expander<'a>, batch: &[Macro<'a>]) -> MacroNames {
    let known = &batch[0].home.file.signature_macros;
    let places: Vec<u32> = batch.iter().map(|it| it.segment.body.start() as u32).collect();
    let key = fingerprint((places, expander.lacks_include, expander.rules()));
    known.get(key, |names| expander.macros.digest(names)).unwrap_or_else(|| {
        let (names, lookups) = expander.with_lookups(|expander| names_among(expander, batch));
        if !expander.has_stopped {
            let weight = batch.len() + lookups.names.len();
            known.keep(key, lookups, weight, Arc::clone(&names));
        }
        names
    })
}

fn names_among<'a>(expander: &mut Expander<'a>, batch: &[Macro<'a>]) -> MacroNames {
    let name = |&candidate: &Macro<'a>| {
        macros::confidence(expander, candidate)?;
        let name = candidate.name();
        Some((name.text.to_owned(), expander.source_map.locate(name.place)))
    };
    Arc::new(batch.iter().filter_map(name).collect())
}
