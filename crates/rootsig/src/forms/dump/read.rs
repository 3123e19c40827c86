use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::{OPENING, keyword, llvm_name, read_float, word_for_max};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::error::{Error, check_size};
use crate::forms::{ELEMENTS_PER_SIGNATURE, Named, too_many_elements};
use crate::limits::MAX_ELEMENTS_IN_FILE;
use crate::model::{Names, ResourceKind, RootElement, Version};
use crate::options::Options;
use crate::schema::{Field, FieldSet, Shape, Values};
use crate::signature::{Draft, RootSignature};
use crate::text::quote;

/// How Clang's names for the declarations of signatures begin.
const DECLARATION: &str = "__hlsl_rootsig_decl_";
/// The bytes of a dump, or of a function's name, that count as one element against the limit.
const BYTES_PER_ELEMENT: usize = 10;

/// Reads every dump in a text, which may be the whole output of `clang -ast-dump`.
///
/// A bare dump has no version, and is read as the target's.
pub fn dump(text: &str, options: &Options) -> Result<Vec<Named>, Error> {
    check_size(text.len())?;
    let plain = without_colors(text);
    let functions = functions(&plain);
    let mut found = Vec::new();
    let mut cursor = Cursor { text, offset: 0 };
    let mut elements = 0;
    while let Some(start) = cursor.rest().find(OPENING) {
        let line = cursor.rest()[..start].rsplit(['\r', '\n']).next().unwrap_or_default();
        let version =
            line.rsplit_once("version: ").and_then(|(_, rest)| rest.get(..3)?.parse().ok());
        cursor.offset += start;
        let span = cursor.take(OPENING.len());
        let signature = read(&mut cursor, version.or(options.target).unwrap_or_default(), options);

        let names = declaration(line).and_then(|declaration| functions.get(declaration));
        let names: Vec<Option<&str>> =
            names.map_or(vec![None], |names| names.iter().copied().map(Some).collect());
        let size = |name: &Option<&str>| cursor.offset - span.end() + name.map_or(0, str::len);
        elements += names
            .iter()
            .map(|name| ELEMENTS_PER_SIGNATURE + size(name) / BYTES_PER_ELEMENT)
            .sum::<usize>();
        if elements > MAX_ELEMENTS_IN_FILE {
            return Err(too_many_elements(span));
        }
        found.extend(names.into_iter().map(|name| Named {
            name: name.map(str::to_owned),
            span,
            signature: signature.clone(),
        }));
    }
    Ok(found)
}

/// The text without the escape sequences of `-fcolor-diagnostics`.
fn without_colors(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once("\x1b[") else { return text.into() };
    let pieces = rest.split("\x1b[").map(|it| it.split_once('m').map_or(it, |(_, after)| after));
    [first].into_iter().chain(pieces).collect()
}

/// The functions in an AST dump, by the declaration of the signature that each has.
fn functions(text: &str) -> HashMap<&str, Vec<&str>> {
    let mut functions = HashMap::<_, Vec<_>>::new();
    let mut function = None;
    // A prototype and its definition are one function.
    let mut seen = HashSet::new();
    for line in text.split(['\r', '\n']) {
        if line.contains("-FunctionDecl ") || line.contains("-CXXMethodDecl ") {
            function = line.split(" '").next().and_then(|head| head.rsplit(' ').next());
        } else if line.contains("-RootSignatureAttr ")
            && let (Some(function), Some(declaration)) = (function.take(), declaration(line))
            && seen.insert((function, declaration))
        {
            functions.entry(declaration).or_default().push(function);
        }
    }
    functions
}

fn declaration(line: &str) -> Option<&str> {
    line.split_once(DECLARATION)?.1.split(|c: char| !c.is_ascii_alphanumeric()).next()
}

fn read(cursor: &mut Cursor, version: Version, options: &Options) -> Result<RootSignature, Error> {
    let mut draft = Draft::new(version, options);
    while !cursor.eat("}") {
        if !draft.description.elements.is_empty() && !cursor.eat(",") {
            return Err(cursor.expected("`,` or `}`"));
        }
        element(cursor, &mut draft)?;
        draft.check_limits()?;
    }
    draft.check_tables_are_whole();
    draft.finish()
}

fn element(cursor: &mut Cursor, draft: &mut Draft) -> Result<(), Error> {
    let mut shapes = Shape::KEYWORDS.into_iter().chain(Shape::RANGES);
    let (shape, start) = cursor.word("an element such as `RootCBV`", |word| {
        shapes.find(|&shape| keyword(shape) == word)
    })?;
    let mut element = draft.blank(shape);
    cursor.expect("(")?;
    if let RootElement::DescriptorTable(table) = &mut element {
        cursor.expect("numClauses")?;
        cursor.expect("=")?;
        table.num_clauses = cursor.integer()?.0;
        cursor.expect(",")?;
    }
    for (index, &field) in shape.fields().iter().enumerate() {
        // LLVM 21 has no sampler flags.
        if field == Field::SamplerFlags && cursor.rest().trim_start().starts_with(')') {
            break;
        }
        if index > 0 {
            cursor.expect(",")?;
        }
        if field.is_named() {
            cursor.expect(field.name())?;
            cursor.expect("=")?;
        }
        let mut value = 0;
        loop {
            let (word, span) = term(cursor, shape, field)?;
            draft.places.mark(field, word, span);
            value |= word;
            if !(matches!(field.values(), Values::Flags(_)) && cursor.eat("|")) {
                break;
            }
        }
        element.set(field, value);
    }
    cursor.expect(")")?;
    draft.push(element, (start.start()..cursor.offset).into(), FieldSet::default());
    Ok(())
}

/// A value, or one flag of a value.
fn term(cursor: &mut Cursor, shape: Shape, field: Field) -> Result<(u32, Span), Error> {
    let by_name = |names: &Names, word: &str| {
        let is_like = |stem: &str| stem.bytes().filter(|&byte| byte != b'_').count() == word.len();
        let mut names_alike = names.entries.iter().filter(|name| is_like(names.stem(name)));
        names_alike.find(|name| llvm_name(names, name) == word).map(|name| name.value)
    };
    match field.values() {
        Values::Register => {
            let letter = shape.kind().map_or('?', ResourceKind::letter);
            cursor.word(&format!("a register such as `{letter}0`"), |word| {
                word.strip_prefix(letter)?.parse().ok()
            })
        }
        Values::Integer => cursor.integer(),
        Values::IntegerOr(_) => cursor.word("an integer", |word| {
            word.parse().ok().or((word == word_for_max(field)).then_some(u32::MAX))
        }),
        Values::Float => cursor.word("a float", |word| read_float(word).map(f32::to_bits)),
        Values::OneOf(_) | Values::Flags(_) if cursor.eat("invalid:") => cursor.integer(),
        Values::OneOf(names) => {
            cursor.word(&format!("a value of `{}`", field.name()), |word| by_name(names, word))
        }
        Values::Flags(names) => cursor.word("a flag or `None`", |word| {
            by_name(names, word).or((word == "None").then_some(0))
        }),
    }
}

struct Cursor<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Cursor<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn take(&mut self, length: usize) -> Span {
        self.offset += length;
        (self.offset - length..self.offset).into()
    }

    /// The word, number or single character that comes next, after any white space.
    fn peek(&mut self) -> &'a str {
        self.offset = self.text.len() - self.rest().trim_start().len();
        let rest = self.rest();
        let length = rest
            .find(|c: char| !c.is_ascii_alphanumeric() && !"_.+-:".contains(c))
            .unwrap_or(rest.len());
        &rest[..rest.ceil_char_boundary(length.max(1))]
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token;
        self.offset += if is_next { token.len() } else { 0 };
        is_next
    }

    fn expect(&mut self, token: &str) -> Result<(), Error> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&quote(token))) }
    }

    fn word<T>(
        &mut self,
        what: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<(T, Span), Error> {
        let word = self.peek();
        let value = read(word).ok_or_else(|| self.expected(what))?;
        Ok((value, self.take(word.len())))
    }

    fn integer(&mut self) -> Result<(u32, Span), Error> {
        self.word("an integer", |word| word.parse().ok())
    }

    fn expected(&mut self, what: &str) -> Error {
        let word = self.peek();
        let found = if word.is_empty() { "the end".to_owned() } else { quote(word) };
        let span = (self.offset..self.offset + word.len()).into();
        Diagnostic::new(
            Code::Malformed,
            span,
            format!("expected {what} in LLVM's dump, found {found}"),
        )
        .into()
    }
}
