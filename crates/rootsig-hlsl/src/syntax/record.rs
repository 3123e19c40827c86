//! Reads the definitions of structs and enums.

use std::mem;
use std::sync::Arc;

use super::constant::constant;
use super::cursor::{Cursor, Path};
use super::tokens::Word;
use super::types::{Modifiers, of_path, type_name};
use super::{Parser, Setting};
use crate::ast::number::Number;
use crate::ast::symbol::Symbol;
use crate::ast::{
    Alias, Annotations, BuiltIn, Constant, ItemKind, Members, Mentions, Name, Parameter, Record,
    Storage, TypeName, Variable,
};

impl Parser {
    /// Reads a struct or an enum with its braces, if one is here, and gives its type.
    pub(super) fn definition(
        &mut self,
        cursor: &mut Cursor,
        parameters: &[Parameter],
    ) -> Option<TypeName> {
        let mut ahead = *cursor;
        let keyword = ahead.name()?;
        let is_enum = match keyword.text {
            "struct" | "class" | "interface" => false,
            "enum" => true,
            _ => return None,
        };
        let is_scoped = is_enum && (ahead.eat("class") || ahead.eat("struct"));
        let attributes = std::iter::from_fn(|| ahead.group("["));
        let is_ray_payload = attributes.filter(|it| it.is_at("raypayload")).count() > 0;
        if ahead.eat("alignas") {
            ahead.skip();
        }
        let path = ahead.path(|_| true).unwrap_or_else(|| nameless(keyword));
        let bases = if ahead.eat(":") { bases(&mut ahead) } else { Vec::new() };
        let inside = ahead.group("{")?;
        *cursor = ahead;

        let symbol = path.name.in_full.unwrap_or(path.name.symbol);
        let index = if is_enum {
            let name = Name::plain(Symbol::of("int"));
            let integer = TypeName { name, built_in: BuiltIn::named("int"), ..of_path(&path) };
            let underlying = bases.into_iter().next().unwrap_or(integer);
            self.enumeration(&path, underlying, inside, is_scoped)
        } else {
            let (parameters, pattern) = (parameters.to_vec(), of_path(&path).arguments);
            let record =
                Record { parameters, pattern, bases, is_ray_payload, members: Members::default() };
            self.record(path.word, symbol, record, inside)
        };
        self.fragment.items[index].symbol = symbol;
        Some(TypeName { built_in: None, ..of_path(&path) })
    }

    fn record(&mut self, name: &Word, symbol: Symbol, record: Record, inside: Cursor) -> usize {
        let index = self.add(name, ItemKind::Record(Box::new(record)));
        let inner = self.scope_with(symbol);
        let outer = mem::replace(&mut self.scope, inner);
        let members = self.members(inside, Setting::Record);
        self.scope = outer;
        if let ItemKind::Record(record) = &mut self.fragment.items[index].kind {
            record.members = members;
        }
        index
    }

    fn enumeration(
        &mut self,
        path: &Path,
        underlying: TypeName,
        mut inside: Cursor,
        is_scoped: bool,
    ) -> usize {
        let type_name = Arc::new(underlying);
        let mut base = Constant::Number(Number::default());
        let mut steps = 0;
        while let Some(name) = inside.name() {
            if inside.eat("=") {
                base = constant(inside.until(&[","]));
                steps = 0;
            }
            let variable = Variable {
                type_name: Arc::clone(&type_name),
                lengths: Vec::new(),
                storage: Storage::Private,
                annotations: Annotations::default(),
                value: Constant::binary("+", base.clone(), Constant::Number(Number::signed(steps))),
                mentions: Mentions::default(),
            };
            let index = self.add(name, ItemKind::Variable(Box::new(variable)));
            if is_scoped {
                self.fragment.items[index].scope = self.scope_with(path.name.symbol);
            }
            steps += 1;
            inside.eat(",");
        }
        let alias = Alias { parameters: Vec::new(), type_name, lengths: Vec::new(), is_enum: true };
        self.add(path.word, ItemKind::Alias(Box::new(alias)))
    }
}

/// A name that nothing else has, for what follows this keyword.
fn nameless<'w>(keyword: &'w Word<'w>) -> Path<'w> {
    let symbol = Symbol::of(&format!("{}@{}", keyword.text, keyword.spot.span.start()));
    Path { name: Name::plain(symbol), word: keyword, arguments: None }
}

fn bases(cursor: &mut Cursor) -> Vec<TypeName> {
    let mut bases = Vec::new();
    loop {
        _ = cursor.eat("public") || cursor.eat("private") || cursor.eat("protected");
        bases.extend(type_name(cursor, &mut Modifiers::default()));
        if !cursor.eat(",") {
            return bases;
        }
    }
}
