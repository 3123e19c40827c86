//! Reads expressions: the names in them, and what is called, passed and indexed.

use super::{Local, MentionCollector, SUBSCRIPT};
use crate::ast::symbol::Symbol;
use crate::ast::{
    BuiltIn, Constant, Flow, Form, Name, Origin, Qualifier, Receiver, Sink, Step, Subscript,
};
use crate::syntax::access::steps;
use crate::syntax::constant::constant;
use crate::syntax::cursor::{Cursor, Path};
use crate::syntax::tokens::Word;
use crate::syntax::types::Modifiers;

/// The words of a receiver, an index or an initializer that are searched for its names.
const LONGEST_OPERAND: usize = 64;

impl MentionCollector {
    /// What these words are, or are an element or a member of, if they are no more than that.
    pub(super) fn origin(&self, mut words: Cursor) -> Option<Origin> {
        let name = words.path(|_| false)?.name;
        while words.group("[").is_some() || words.eat(".") && words.name().is_some() {}
        let origin = self.local(name).map_or(Some(Origin::Variable(name)), |local| local.origin);
        origin.filter(|_| words.is_empty())
    }

    /// Whether these words have a local whose value is not known before the shader runs.
    pub(super) fn varies(&self, words: Cursor) -> bool {
        self.locals_in(words).any(|local| !local.is_fixed)
    }

    fn locals_in(&self, words: Cursor) -> impl Iterator<Item = &Local> {
        let names = words.rest.iter().take(LONGEST_OPERAND).filter(|it| it.is_name());
        names.filter_map(|it| self.local(Name::plain(Symbol::of(it.text))))
    }

    /// Notes the subscripts in the chain of elements and members that follows a global.
    fn subscripts(&mut self, variable: Name, mut after: Cursor) {
        let (mut array, mut count) = (variable.symbol, 0);
        loop {
            if let Some(words) = after.group("[") {
                let depth = count;
                count += 1;
                let index = match self.locals_in(words).next() {
                    None => constant(words),
                    Some(_) if self.varies(words) => Constant::Unknown,
                    Some(_) => continue,
                };
                if !matches!(index, Constant::Number(_)) {
                    self.found.subscripts.push(Subscript {
                        variable,
                        array,
                        depth,
                        index,
                        guard: self.guard,
                    });
                }
            } else if after.eat(".")
                && let Some(field) = after.name()
            {
                (array, count) = (Symbol::of(field.text), 0);
            } else {
                return;
            }
        }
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
                let origin = (count.saturating_sub(LONGEST_OPERAND)..count)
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
                if matches!(built_in, Some(BuiltIn::Object(it)) if it.has_layout())
                    && let arguments @ Some(_) = path.arguments.or_else(|| { after }.angles())
                {
                    self.view(None, &Path { arguments, ..*path });
                }
                if built_in.is_some() {
                    return Receiver::Unknown;
                }
                let form =
                    if after.is_at("(") { Form::Call(self.call(path, after)) } else { Form::Bare };
                self.mention(path.name, form, path.word);
                self.access(path, after);
                if self.is_sure(path.word) {
                    self.subscripts(path.name, after);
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
