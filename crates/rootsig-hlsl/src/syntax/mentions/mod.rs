//! Finds the names that code mentions, and tells its own locals from them.

mod expressions;
mod statements;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cursor::Path;
use super::tokens::Word;
use super::types::of_path;
use crate::ast::symbol::Symbol;
use crate::ast::{BuiltIn, Form, Mention, Mentions, Name, Origin, Qualifier, Trouble, View};

/// What `name[…]` calls, if `name` is a struct.
pub(crate) const SUBSCRIPT: &str = "operator[]";

/// The name of every other operator.
pub(crate) const OPERATOR: &str = "operator";

struct Local {
    /// `None` for an array, and where the type is a local itself.
    type_name: Option<Name>,
    /// What it is a copy of, if that could have a counter.
    origin: Option<Origin>,
    /// Whether a compiler may know its value: it is a template's parameter, is `const` and made of
    /// such values, or counts a loop that is unrolled.
    is_fixed: bool,
}

/// Reads one function or initializer.
#[derive(Default)]
pub(super) struct MentionCollector {
    found: Mentions,
    seen: FxHashSet<(Name, Form, bool, Option<usize>)>,
    /// The locals of each name, innermost last, and the names in the order of their declarations.
    locals: FxHashMap<Symbol, Vec<Local>>,
    declared: Vec<Symbol>,
    guard: Option<usize>,
    depth: usize,
    /// How many local structs are open. Their methods may never be called.
    local_structs: usize,
    pub names_16_bit_type: bool,
}

impl MentionCollector {
    /// Gives what was found, and is then ready for the next.
    pub fn finish(&mut self) -> Mentions {
        self.forget_locals(0);
        self.seen = FxHashSet::default();
        self.found.all.shrink_to_fit();
        self.found.flows.shrink_to_fit();
        self.found.subscripts.shrink_to_fit();
        self.found.accesses.0.shrink_to_fit();
        std::mem::take(&mut self.found)
    }

    pub fn declare(&mut self, symbol: Symbol, type_name: Option<Name>, origin: Option<Origin>) {
        let type_name = type_name.filter(|&name| self.local(name).is_none());
        self.locals.entry(symbol).or_default().push(Local { type_name, origin, is_fixed: false });
        self.declared.push(symbol);
    }

    /// Says that a compiler may know the values of the last `count` locals.
    pub fn fix_locals(&mut self, count: usize) {
        for symbol in self.declared.iter().rev().take(count) {
            let local = self.locals.get_mut(symbol).and_then(|it| it.last_mut());
            local.into_iter().for_each(|it| it.is_fixed = true);
        }
    }

    /// What follows is in doubt: it may be another function's, and locals may be taken for globals.
    pub fn note(&mut self, trouble: Trouble, word: &Word) {
        self.found.trouble.get_or_insert((trouble, word.spot));
    }

    fn is_sure(&self, word: &Word) -> bool {
        word.is_sure && self.local_structs == 0 && self.found.trouble.is_none()
    }

    pub fn mention(&mut self, name: Name, form: Form, word: &Word) {
        let is_sure = self.is_sure(word);
        let guard = self.guard;
        if self.seen.insert((name, form, is_sure, guard)) {
            self.found.all.push(Mention { name, form, spot: word.spot, is_sure, guard });
        }
    }

    /// Notes a local or a cast of this type, unless that rests on another local, such as a struct.
    fn view(&mut self, name: Option<&Word>, type_path: &Path) {
        if !type_path.arguments.is_some_and(|it| self.varies(it)) {
            let spot = name.unwrap_or(type_path.word).spot;
            let name = name.map(|it| it.text.into());
            self.found.views.push(View { name, type_name: of_path(type_path), spot });
        }
    }

    fn forget_locals(&mut self, kept: usize) {
        for symbol in self.declared.drain(kept..) {
            self.locals.get_mut(&symbol).and_then(Vec::pop);
        }
    }

    fn local(&self, name: Name) -> Option<&Local> {
        self.locals.get(&name.symbol).filter(|_| name.qualifier == Qualifier::None)?.last()
    }
}

/// Whether a value of a type that is this built-in one, or is none, could have a counter.
pub(super) fn can_have_counter(built_in: Option<BuiltIn>) -> bool {
    matches!(built_in, None | Some(BuiltIn::Object(_)))
}
