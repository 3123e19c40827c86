//! Keeps the signatures that were last compiled from a header, since each includer asks for them again.

use std::collections::VecDeque;
use std::sync::{PoisonError, RwLock};

use rootsig::{Error, Options, RootSignature};

const MOST_RESULTS: usize = 8;
const LONGEST_TEXT: usize = 1 << 16;

type Compiled = Result<RootSignature, Error>;

#[derive(Default)]
pub(crate) struct CompileCache(RwLock<VecDeque<(String, Options, Compiled)>>);

impl CompileCache {
    /// What [`rootsig::compile`] gives.
    pub fn compile(&self, text: &str, options: &Options) -> Compiled {
        let kept = self.0.read().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., compiled)) = kept.iter().find(|it| it.0 == text && it.1 == *options) {
            return compiled.clone();
        }
        drop(kept);
        let compiled = rootsig::compile(text, options);
        if text.len() <= LONGEST_TEXT {
            let mut kept = self.0.write().unwrap_or_else(PoisonError::into_inner);
            kept.push_front((text.to_owned(), options.clone(), compiled.clone()));
            kept.truncate(MOST_RESULTS);
        }
        compiled
    }
}
