//! Finds the names that code mentions, and tells its own locals from them.

use rootsig::limits::MAX_NESTING;
use rustc_hash::{FxHashMap, FxHashSet};

use super::access::steps;
use super::constant::constant_among;
use super::cursor::{Cursor, Path};
use super::tokens::Word;
use super::types::Modifiers;
use crate::ast::symbol::Symbol;
use crate::ast::{BuiltIn, Form, Guard, Mention, Mentions, Name, Qualifier, Receiver, Step};

/// What `name[…]` calls, if `name` is a struct.
pub(crate) const SUBSCRIPT: &str = "operator[]";

struct Local {
    /// `None` for an array.
    type_name: Option<Name>,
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
    /// Whether what follows may not be the function's own, as where a `}` is missing.
    is_lost: bool,
    pub names_16_bit_type: bool,
}

impl MentionCollector {
    /// Gives what was found, and is then ready for the next.
    pub fn finish(&mut self) -> Mentions {
        self.forget_locals(0);
        self.seen = FxHashSet::default();
        self.is_lost = false;
        self.found.all.shrink_to_fit();
        self.found.accesses.0.shrink_to_fit();
        std::mem::take(&mut self.found)
    }

    pub fn declare(&mut self, name: &str, type_name: Option<Name>) {
        let symbol = Symbol::of(name);
        self.locals.entry(symbol).or_default().push(Local { type_name });
        self.declared.push(symbol);
    }

    pub fn mention(&mut self, name: Name, form: Form, word: &Word) {
        let is_sure = word.is_sure && !self.is_lost;
        let guard = self.guard;
        if self.seen.insert((name, form, is_sure, guard)) {
            self.found.all.push(Mention { name, form, spot: word.spot, is_sure, guard });
        }
    }

    pub fn block(&mut self, mut cursor: Cursor) {
        self.scoped(|this| {
            while !cursor.is_empty() {
                this.statement(&mut cursor);
            }
        });
    }

    /// Runs `read`, and forgets the locals that it declares. What is too deep is skipped.
    fn scoped(&mut self, read: impl FnOnce(&mut Self)) {
        if self.depth == MAX_NESTING {
            // Locals may now be taken for globals.
            return self.is_lost = true;
        }
        let outer = self.declared.len();
        self.depth += 1;
        read(self);
        self.depth -= 1;
        self.forget_locals(outer);
    }

    fn forget_locals(&mut self, kept: usize) {
        for symbol in self.declared.drain(kept..) {
            self.locals.get_mut(&symbol).and_then(Vec::pop);
        }
    }

    fn local(&self, name: Name) -> Option<&Local> {
        self.locals.get(&name.symbol).filter(|_| name.qualifier == Qualifier::None)?.last()
    }

    /// Takes at least one word.
    fn statement(&mut self, cursor: &mut Cursor) {
        let start = *cursor;
        while cursor.group("[").is_some() {}
        match cursor.text(0) {
            "{" => cursor.group("{").into_iter().for_each(|inside| self.block(inside)),
            "if" => self.conditional(cursor),
            "for" | "while" | "switch" => self.scoped(|this| this.headed(cursor)),
            "else" | "do" | ";" => _ = cursor.take(),
            "case" | "default" => {
                self.expression(cursor.until(&[":", ";"]));
                cursor.take();
            }
            _ => {
                self.declaration_head(cursor);
                self.expression(cursor.until(&[";", "{"]));
            }
        }
        if start.distance_to(*cursor) == 0 {
            cursor.take();
        }
    }

    /// A keyword, its `(…)`, and the statement that they govern.
    fn headed(&mut self, cursor: &mut Cursor) {
        cursor.take();
        if let Some(mut head) = cursor.group("(") {
            self.declaration_head(&mut head);
            self.expression(head);
        }
        self.statement(cursor);
    }

    fn conditional(&mut self, cursor: &mut Cursor) {
        cursor.take();
        let Some(test) = cursor.group("(") else { return };
        self.expression(test);
        let condition = constant_among(test, &|name| self.local(name).is_some());
        let outer = self.guard;
        for runs_if in [true, false] {
            if !condition.is_unknown() {
                self.guard = Some(self.found.guards.len());
                self.found.guards.push(Guard { condition: condition.clone(), runs_if, outer });
            }
            self.scoped(|this| this.statement(cursor));
            self.guard = outer;
            cursor.eat(";");
            if !(runs_if && cursor.eat("else")) {
                break;
            }
        }
    }

    /// Reads a declaration of locals up to its `;`, if one begins here.
    fn declaration_head(&mut self, cursor: &mut Cursor) {
        let mut ahead = *cursor;
        let mut modifiers = Modifiers::default();
        modifiers.read(&mut ahead);
        _ = ahead.eat("unsigned") || ahead.eat("struct");
        let Some(path) = ahead.path(|_| true) else { return };
        let end_of_type = ahead;
        modifiers.read(&mut ahead);
        if !ahead.is_name(0) || path.word.text == "return" {
            return;
        }
        self.type_words(cursor.up_to(end_of_type));
        while let Some(name) = ahead.name() {
            let mut after = ahead;
            self.is_lost |= after.group("(").is_some() && matches!(after.text(0), "{" | ":");
            self.declare(name.text, (!ahead.is_at("[")).then_some(path.name));
            self.declarator_tail(&mut ahead);
            if !ahead.eat(",") {
                break;
            }
        }
        *cursor = ahead;
    }

    /// A local's lengths and initializer.
    fn declarator_tail(&mut self, cursor: &mut Cursor) {
        self.expression(cursor.until(&["=", ",", ";", "{"]));
        let start = *cursor;
        while start.is_at("=") && !matches!(cursor.text(0), "" | "," | ";") {
            cursor.skip_operand();
        }
        self.expression(start.up_to(*cursor));
    }

    /// A type, after any modifiers.
    pub fn type_words(&mut self, mut cursor: Cursor) {
        Modifiers::default().read(&mut cursor);
        if let Some(path) = { cursor }.path(|_| true).filter(|it| it.arguments.is_some()) {
            self.mention(path.name, Form::Bare, path.word);
            return self.arguments_of(&path);
        }
        self.expression(cursor);
    }

    /// Words in which nothing is declared.
    pub fn expression(&mut self, mut cursor: Cursor) {
        let mut receiver = Receiver::Unknown;
        while let Some(word) = cursor.rest.first() {
            let last = std::mem::replace(&mut receiver, Receiver::Unknown);
            if word.text == "." {
                cursor.take();
                cursor.eat("template");
                self.member(&mut cursor, last);
            } else if word.is_name() || word.text == "::" {
                let Some(path) = cursor.path(is_call) else { continue };
                receiver = self.named(&path, cursor);
                self.arguments_of(&path);
            } else {
                cursor.take();
            }
        }
    }

    fn member(&mut self, cursor: &mut Cursor, receiver: Receiver) {
        let Some(path) = cursor.path(is_call) else { return };
        if cursor.is_at("(") {
            self.mention(path.name, Form::Method(receiver, arity(*cursor)), path.word);
        }
        self.arguments_of(&path);
    }

    fn arguments_of(&mut self, path: &Path) {
        path.arguments.into_iter().for_each(|arguments| self.expression(arguments));
    }

    fn access(&mut self, path: &Path, after: Cursor) {
        if !after.is_at("(") {
            let is_sure = path.word.is_sure && self.guard.is_none();
            self.found.accesses.0.push(Step::Variable(path.name.symbol, is_sure));
            self.found.accesses.0.extend(steps(after));
        }
    }

    /// Notes a name that these words follow, and gives it as the receiver of any method.
    fn named(&mut self, path: &Path, after: Cursor) -> Receiver {
        let receiver = match self.local(path.name) {
            Some(local) => local.type_name.map_or(Receiver::Unknown, Receiver::Local),
            None => {
                let built_in = BuiltIn::named(path.word.text);
                self.names_16_bit_type |= built_in.is_some_and(BuiltIn::is_16_bit);
                let form = if after.is_at("(") { Form::Call(arity(after)) } else { Form::Bare };
                if built_in.is_none() {
                    self.mention(path.name, form, path.word);
                    self.access(path, after);
                }
                Receiver::Variable(path.name)
            }
        };
        if after.is_at("[") && receiver != Receiver::Unknown {
            let subscript = Name::plain(const { Symbol::of(SUBSCRIPT) });
            self.mention(subscript, Form::Method(receiver, None), path.word);
        }
        receiver
    }
}

fn is_call(after: Cursor) -> bool {
    after.is_at("(")
}

/// How many arguments are in the `(…)` here, unless a `<` makes its commas doubtful.
fn arity(mut cursor: Cursor) -> Option<usize> {
    let mut inside = cursor.group("(")?;
    let mut count = usize::from(!inside.is_empty());
    let mut has_angle = false;
    while !inside.is_empty() {
        match inside.text(0) {
            "<" => has_angle = true,
            ">" if has_angle => return None,
            "," => count += 1,
            _ => {}
        }
        inside.skip();
    }
    Some(count)
}
