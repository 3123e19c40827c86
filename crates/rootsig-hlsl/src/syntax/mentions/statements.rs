//! Reads statements: the locals that they declare, and the conditions that they run under.

use rootsig::limits::MAX_NESTING;

use super::{MentionCollector, can_have_counter};
use crate::ast::symbol::Symbol;
use crate::ast::{BuiltIn, Guard, Trouble};
use crate::syntax::constant::constant_among;
use crate::syntax::cursor::{Cursor, Path};
use crate::syntax::types::Modifiers;

impl MentionCollector {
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

    /// Takes at least one word.
    fn statement(&mut self, cursor: &mut Cursor) {
        let start = *cursor;
        let mut is_unrolled = false;
        while let Some(attribute) = cursor.group("[") {
            is_unrolled |= attribute.text(0).eq_ignore_ascii_case("unroll");
        }
        match cursor.text(0) {
            "{" => cursor.group("{").into_iter().for_each(|inside| self.block(inside)),
            "if" => self.scoped(cursor, Self::conditional),
            "for" | "while" | "switch" => {
                self.scoped(cursor, |this, cursor| this.headed(cursor, is_unrolled))
            }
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
    fn headed(&mut self, cursor: &mut Cursor, is_unrolled: bool) {
        cursor.take();
        if let Some(mut head) = cursor.group("(") {
            let outer = self.declared.len();
            self.declaration_head(&mut head);
            self.fix_locals(if is_unrolled { self.declared.len() - outer } else { 0 });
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
            self.declaration_head(cursor);
            return self.expression(cursor.until(&[";", "{"]));
        };
        if head.is_name(1) {
            self.declare(Symbol::of(head.text(1)), None, None);
        }
        self.expression(head);
        self.local_structs += 1;
        self.block(inside);
        self.local_structs -= 1;
        *cursor = ahead;
        self.declarators(cursor, None, true, false);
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
        let is_traced = can_have_counter(BuiltIn::named(path.word.text));
        self.declarators(cursor, Some(&path), is_traced, modifiers.is_const);
    }

    /// The names of locals, with their lengths and initializers.
    fn declarators(
        &mut self,
        cursor: &mut Cursor,
        type_path: Option<&Path>,
        is_traced: bool,
        is_const: bool,
    ) {
        while let Some(name) = cursor.name() {
            let mut after = *cursor;
            let is_function = after.group("(").is_some() && matches!(after.text(0), "{" | ":");
            if is_function && self.local_structs == 0 {
                self.note(Trouble::NestedFunction, name);
            }
            let type_name = type_path.map(|it| it.name).filter(|_| !cursor.is_at("["));
            self.expression(cursor.until(&["=", ",", ";", "{"]));
            let has_initializer = cursor.eat("=");
            let start = *cursor;
            while has_initializer && !matches!(cursor.text(0), "" | "," | ";") {
                cursor.skip_operand();
            }
            let initializer = start.up_to(*cursor);
            let origin = is_traced.then(|| self.origin(initializer)).flatten();
            // A copy of another variable is no view of its own. An alias has no arguments.
            if let Some(path) = type_path.filter(|_| is_traced)
                && (initializer.has("ResourceDescriptorHeap")
                    || origin.is_none() && path.arguments.is_some())
            {
                self.view(Some(name), path);
            }
            self.declare(Symbol::of(name.text), type_name, origin);
            self.fix_locals((is_const && !self.varies(initializer)).into());
            self.expression(initializer);
            if !cursor.eat(",") {
                break;
            }
        }
    }
}
