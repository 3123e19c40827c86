//! Names the macros that hold signatures, and examines a header's only once for many shaders.

use std::sync::Arc;

use super::macros;
use crate::ast::symbol::fingerprint;
use crate::preprocess::{Expander, Macro, Tokens};
use crate::source::cache::{CacheKey, MacroState};
use crate::source::file::MacroNames;

/// The macros that are examined together. A shader's own macro has only the batches that use it
/// examined again.
const BATCH: usize = 64;

/// In the order of their definitions.
pub(crate) fn signature_macros(expander: &mut Expander) -> Vec<MacroNames> {
    let candidates = expander.current_macros();
    let mut state = MacroState::with_capacity(candidates.len());
    for (name, definition) in candidates.iter().map(|it| it.fingerprint()) {
        state.set(name, Some(definition));
    }
    let by_file = candidates.chunk_by(|a, b| a.home.id == b.home.id);
    let batches = by_file.flat_map(|macros| macros.chunks(BATCH));
    batches.map(|batch| cached(expander, batch, &state)).filter(|it| !it.is_empty()).collect()
}

fn cached<'a>(expander: &mut Expander<'a>, batch: &[Macro<'a>], macros: &MacroState) -> MacroNames {
    let known = &batch[0].home.file.signature_macros;
    let places: Vec<usize> = batch.iter().map(|it| it.name.span.start()).collect();
    let key =
        CacheKey { key: fingerprint((places, expander.lacks_include, expander.rules())), macros };
    known.get(&key).unwrap_or_else(|| {
        let (names, lookups) = expander.with_lookups(|expander| names_among(expander, batch));
        if !expander.has_stopped {
            let weight = batch.len() + lookups.len();
            known.keep(&key, lookups, weight, Arc::clone(&names));
        }
        names
    })
}

fn names_among<'a>(expander: &mut Expander<'a>, batch: &[Macro<'a>]) -> MacroNames {
    let name = |&candidate: &Macro<'a>| {
        macros::confidence(expander, candidate)?;
        let name = candidate.name_token();
        Some((name.text.to_owned(), expander.source_map.locate(name.place)))
    };
    Arc::new(batch.iter().filter_map(name).collect())
}
