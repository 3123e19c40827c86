//! Names the macros that hold signatures, and judges a header's only once for many shaders.

use std::sync::Arc;

use super::macros::{self, Confidence};
use crate::ast::symbol::fingerprint;
use crate::preprocess::{Macro, Preprocessor};
use crate::source::cache::{CacheKey, MacroState};
use crate::source::file::MacroNames;

/// The macros that are checked together. A shader's own macro has only the batches that use it
/// checked again.
const BATCH: usize = 64;

/// In the order of their definitions.
pub(super) fn signature_macros(preprocessor: &mut Preprocessor) -> Vec<MacroNames> {
    let candidates = preprocessor.current_macros();
    let mut state = MacroState::with_capacity(candidates.len());
    for (name, definition) in candidates.iter().map(|it| it.fingerprint()) {
        state.set(name, Some(definition));
    }
    let by_file = candidates.chunk_by(|a, b| a.home.id == b.home.id);
    let batches = by_file.flat_map(|macros| macros.chunks(BATCH));
    batches.map(|batch| recalled(preprocessor, batch, &state)).filter(|it| !it.is_empty()).collect()
}

fn recalled<'a>(
    preprocessor: &mut Preprocessor<'a>,
    batch: &[Macro<'a>],
    macros: &MacroState,
) -> MacroNames {
    let known = &batch[0].home.file.signature_macros;
    let places: Vec<usize> = batch.iter().map(|it| it.name.span.start()).collect();
    let grounds = CacheKey { key: fingerprint((places, preprocessor.lacks_include())), macros };
    known.get(&grounds).unwrap_or_else(|| {
        let reports = preprocessor.reports.len();
        let (names, asked) = preprocessor.watched(|preprocessor| checked(preprocessor, batch));
        // A mistake must be met again, so that each variant reports it.
        if preprocessor.reports.len() == reports && !preprocessor.has_stopped {
            let weight = batch.len() + asked.len();
            known.keep(&grounds, asked, weight, Arc::clone(&names));
        }
        names
    })
}

fn checked<'a>(preprocessor: &mut Preprocessor<'a>, batch: &[Macro<'a>]) -> MacroNames {
    let mut names = Vec::new();
    for &candidate in batch {
        if !preprocessor.has_stopped
            && macros::confidence(preprocessor, candidate) >= Some(Confidence::Likely)
        {
            let found = macros::declaration(preprocessor, candidate);
            names.push((
                found.name.unwrap_or_default(),
                preprocessor.source_map.locate(found.place),
            ));
        }
    }
    Arc::new(names)
}
