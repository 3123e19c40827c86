//! Finds the names that code mentions, and tells its own locals from them.

use rootsig::limits::MAX_NESTING;
use rustc_hash::{FxHashMap, FxHashSet};

use super::access::steps;
use super::constant::constant_among;
use super::cursor::{Cursor, Path};
use super::tokens::Word;
use super::types::Modifiers;
use crate::ast::symbol::Symbol;
use crate::ast::{
    BuiltIn, Flow, Form, Guard, Mention, Mentions, Name, Origin, Qualifier, Receiver, Sink, Step,
    Trouble,
};

/// What `name[…]` calls, if `name` is a struct.
pub(crate) const SUBSCRIPT: &str = "operator[]";

/// The name of every other operator.
pub(crate) const OPERATOR: &str = "operator";

/// The words before `.IncrementCounter` that are searched for the buffer's name.
const LONGEST_RECEIVER: usize = 64;

struct Local {
    /// `None` for an array, and where the type is a local itself.
    type_name: Option<Name>,
    /// What it is a copy of, if that could have a counter.
    origin: Option<Origin>,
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
        self.found.accesses.0.shrink_to_fit();
        std::mem::take(&mut self.found)
    }

    pub fn declare(&mut self, symbol: Symbol, type_name: Option<Name>, origin: Option<Origin>) {
        let type_name = type_name.filter(|&name| self.local(name).is_none());
        self.locals.entry(symbol).or_default().push(Local { type_name, origin });
        self.declared.push(symbol);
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

    pub fn block(&mut self, mut cursor: Cursor) {
        self.scoped(&mut cursor, |this, cursor| {
            while !cursor.is_empty() {
                this.statement(cursor);
            }
        });
    }

    /// Runs `read`, and forgets the locals that it declares. What is too deep is skipped.
    fn scoped(&mut self, cursor: &mut Cursor, read: impl FnOnce(&mut Self, &mut Cursor)) {
        if self.depth == MAX_NESTING {
            return cursor.rest.first().into_iter().for_each(|it| self.note(Trouble::TooDeep, it));
        }
        let outer = self.declared.len();
        self.depth += 1;
        read(self, cursor);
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
            "if" => self.scoped(cursor, Self::conditional),
            "for" | "while" | "switch" => self.scoped(cursor, Self::headed),
            "do" => self.scoped(cursor, Self::do_while),
            "else" | ";" => _ = cursor.take(),
            "using" if cursor.text(2) != "=" => {
                cursor.take();
                self.found.usings.extend(cursor.using());
            }
            "struct" | "class" => self.local_struct(cursor),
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

    fn do_while(&mut self, cursor: &mut Cursor) {
        cursor.take();
        self.scoped(cursor, Self::statement);
        cursor.eat(";");
        self.expression(cursor.until(&[";", "{"]));
    }

    /// An `if`, with every `else if` after it, which would otherwise nest.
    fn conditional(&mut self, cursor: &mut Cursor) {
        let outer = self.guard;
        while cursor.eat("if")
            && let Some(test) = cursor.group("(")
        {
            let mut rest = test;
            self.declaration_head(&mut rest);
            self.expression(rest);
            let condition = constant_among(test, &|name| self.local(name).is_some());
            let around = self.guard;
            let enter = |this: &mut Self, runs_if| {
                if !condition.is_unknown() {
                    this.guard = Some(this.found.guards.len());
                    let condition = condition.clone();
                    this.found.guards.push(Guard { condition, runs_if, outer: around });
                }
            };
            enter(self, true);
            self.scoped(cursor, Self::statement);
            cursor.eat(";");
            if !cursor.eat("else") {
                break;
            }
            enter(self, false);
            while cursor.group("[").is_some() {}
            if !cursor.is_at("if") {
                self.scoped(cursor, Self::statement);
                cursor.eat(";");
                break;
            }
        }
        self.guard = outer;
    }

    /// A statement that begins with `struct`, and may define one.
    fn local_struct(&mut self, cursor: &mut Cursor) {
        let mut ahead = *cursor;
        let head = ahead.until(&["{", ";", "="]);
        let Some(inside) = ahead.group("{") else {
            cursor.take();
            return self.declaration_head(cursor);
        };
        if head.is_name(1) {
            self.declare(Symbol::of(head.text(1)), None, None);
        }
        self.expression(head);
        self.local_structs += 1;
        self.block(inside);
        self.local_structs -= 1;
        *cursor = ahead;
        self.declarators(cursor, None, true);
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
        *cursor = ahead;
        self.declarators(cursor, Some(path.name), can_have_counter(BuiltIn::named(path.word.text)));
    }

    /// The names of locals, with their lengths and initializers.
    fn declarators(&mut self, cursor: &mut Cursor, type_name: Option<Name>, is_traced: bool) {
        while let Some(name) = cursor.name() {
            let mut after = *cursor;
            let is_function = after.group("(").is_some() && matches!(after.text(0), "{" | ":");
            if is_function && self.local_structs == 0 {
                self.note(Trouble::NestedFunction, name);
            }
            let type_name = type_name.filter(|_| !cursor.is_at("["));
            self.expression(cursor.until(&["=", ",", ";", "{"]));
            let has_initializer = cursor.eat("=");
            let start = *cursor;
            while has_initializer && !matches!(cursor.text(0), "" | "," | ";") {
                cursor.skip_operand();
            }
            let initializer = start.up_to(*cursor);
            let origin = is_traced.then(|| self.origin(initializer)).flatten();
            self.declare(Symbol::of(name.text), type_name, origin);
            self.expression(initializer);
            if !cursor.eat(",") {
                break;
            }
        }
    }

    /// What these words are, or are an element or a member of, if they are no more than that.
    fn origin(&self, mut words: Cursor) -> Option<Origin> {
        let name = words.path(|_| false)?.name;
        while words.group("[").is_some() || words.eat(".") && words.name().is_some() {}
        let origin = self.local(name).map_or(Some(Origin::Variable(name)), |local| local.origin);
        origin.filter(|_| words.is_empty())
    }

    fn flow(&mut self, from: Option<Origin>, to: Sink, word: &Word) {
        let is_sure = self.is_sure(word);
        self.found.flows.push(Flow { from, to, spot: word.spot, is_sure, guard: self.guard });
    }

    /// The template arguments of a variable's type.
    pub fn type_arguments(&mut self, mut type_words: Cursor) {
        type_words.until(&["<"]);
        self.expression(type_words);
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
        let start = cursor;
        let mut receiver = Receiver::Unknown;
        while let Some(word) = cursor.rest.first() {
            let last = std::mem::replace(&mut receiver, Receiver::Unknown);
            if word.text == "." {
                let before = start.up_to(cursor);
                cursor.take();
                cursor.eat("template");
                self.member(&mut cursor, last, before);
            } else if word.is_name() || word.text == "::" {
                let Some(path) = cursor.path(is_call) else { continue };
                if word.text != "this" {
                    receiver = self.named(&path, cursor);
                }
                self.arguments_of(&path);
            } else {
                cursor.take();
            }
        }
    }

    /// What follows a `.`, which follows the words `before`.
    fn member(&mut self, cursor: &mut Cursor, receiver: Receiver, before: Cursor) {
        let Some(path) = cursor.path(is_call) else { return };
        if cursor.is_at("(") {
            let arity = self.call(&path, *cursor);
            self.mention(path.name, Form::Method(receiver, arity), path.word);
            if matches!(path.word.text, "IncrementCounter" | "DecrementCounter") {
                let count = before.rest.len();
                let origin = (count.saturating_sub(LONGEST_RECEIVER)..count)
                    .filter(|&at| !matches!(before.text(at.wrapping_sub(1)), "." | "::"))
                    .find_map(|at| self.origin(Cursor { rest: &before.rest[at..] }));
                self.flow(origin, Sink::Counter, path.word);
            }
        }
        self.arguments_of(&path);
    }

    /// Notes what the `(…)` here passes, and counts it, unless a `<` makes its commas doubtful.
    fn call(&mut self, callee: &Path, mut cursor: Cursor) -> Option<usize> {
        let mut inside = cursor.group("(")?;
        let mut count = 0;
        let (mut has_angle, mut is_doubtful) = (false, false);
        while !inside.is_empty() {
            let argument = inside.until(&[","]);
            inside.take();
            is_doubtful |= has_angle && argument.has(">");
            has_angle |= argument.has("<");
            if let origin @ Some(_) = self.origin(argument) {
                self.flow(origin, Sink::Argument(callee.name.symbol, count), callee.word);
            }
            count += 1;
        }
        (!is_doubtful).then_some(count)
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
        let locals = self.locals.get_mut(&path.name.symbol);
        let local =
            locals.filter(|_| path.name.qualifier == Qualifier::None).and_then(|it| it.last_mut());
        let receiver = match local {
            Some(local) => {
                local.origin = local.origin.filter(|_| !after.is_at("="));
                local.type_name.map_or(Receiver::Unknown, Receiver::Local)
            }
            None => {
                let built_in = BuiltIn::named(path.word.text);
                self.names_16_bit_type |= built_in.is_some_and(BuiltIn::is_16_bit);
                if built_in.is_some() {
                    return Receiver::Unknown;
                }
                let form =
                    if after.is_at("(") { Form::Call(self.call(path, after)) } else { Form::Bare };
                self.mention(path.name, form, path.word);
                self.access(path, after);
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

/// Whether a value of a type that is this built-in one, or is none, could have a counter.
pub(super) fn can_have_counter(built_in: Option<BuiltIn>) -> bool {
    matches!(built_in, None | Some(BuiltIn::Object(_)))
}
