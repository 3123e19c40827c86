//! Source text to elements: text → tokens → tree → `RootElement`s.
//!
//! No step gives up at a mistake. Every text has a [`Tree`], and lowering it reports each mistake
//! and passes on as much as is certain.
//!
//! | Step | Modules |
//! |---|---|
//! | text to a tree | `token`, `lexer`, `repair`, `parser`, `tree` |
//! | the tree to elements | `lower`, `arguments`, `plain`, `value`, `register`, `number`, with the state in `lowering` |
//! | mistakes of structure | `recovery`, `punctuation`, `unclosed`, `expression` |
//! | other spellings | `spelling` for those that are accepted, `guess` for the rest |
//! | edits to the text | `rewrite` |

mod arguments;
mod expression;
mod guess;
mod lexer;
mod lower;
mod lowering;
mod number;
mod parser;
mod plain;
mod punctuation;
mod recovery;
mod register;
mod repair;
mod resemblance;
mod rewrite;
mod spelling;
mod token;
mod tree;
mod unclosed;
mod value;

pub(crate) use lower::lower;
pub use resemblance::{Keyword, Resemblance, keywords, resembles};
#[cfg(feature = "json")]
pub(crate) use spelling::expectation;
pub(crate) use spelling::is_recommended;
pub(crate) use token::{Token, TokenKind};
pub(crate) use tree::{Argument, Call, Items, Tree, TreeNode};

use crate::error::{Error, check_size};
use crate::options::Options;
use crate::signature::RootSignature;

/// Compiles the text of a root signature, without quotes.
///
/// ```
/// let signature = rootsig::compile("CBV(b0), DescriptorTable(SRV(t0))", &Default::default())?;
/// assert!(signature.container().starts_with(b"DXBC"));
/// # Ok::<(), rootsig::Error>(())
/// ```
pub fn compile(text: &str, options: &Options) -> Result<RootSignature, Error> {
    check_size(text.len())?;
    let tree = Tree::parse(text);
    let rewrite = |span, old: &_, new: &_| tree.rewrite(span, old, new);
    let mut draft = lower(&tree, options);
    draft.findings.rewrite = Some(&rewrite);
    draft.finish()
}
