//! Finds attributes and subobjects among a shader's tokens.

use rootsig::Resemblance;
use rootsig::diagnostic::{Code, Edit, Report};
use rootsig::text::quote;

use super::builder::TextBuilder;
use super::{mistakes, quotes};
use crate::preprocess::{Preprocessor, Token, Tokens};
use crate::signatures::declaration::{Declaration, Status};
use crate::source::keyword::Kind;
use crate::source::lexer::TokenKind;
use crate::source::map::FileSpan;

/// Reads all of the shader.
pub(crate) fn declarations(preprocessor: &mut Preprocessor) -> Vec<Declaration> {
    let mut scanner = Scanner { preprocessor };
    let mut found = Vec::new();
    let mut previous = "";
    let mut brackets = 0_usize;
    while let Some(token) = scanner.preprocessor.next() {
        match token.text {
            "[" => brackets += 1,
            "]" => brackets = brackets.saturating_sub(1),
            ";" | "{" | "}" => brackets = 0,
            _ if token.kind == TokenKind::Name => {
                let position = match previous {
                    "[" | "," if brackets > 0 => Position::InBrackets,
                    "" => Position::First,
                    _ => Position::Elsewhere,
                };
                scanner.preprocessor.wants_all_text = true;
                if let Some(declaration) = scanner.declaration(token, position) {
                    scanner.preprocessor.expander.charge(declaration.cost(), declaration.place);
                    found.push(declaration);
                    brackets = 0;
                }
                scanner.preprocessor.wants_all_text = false;
            }
            _ => {}
        }
        previous = token.text;
    }
    found
}

/// Where a word stands.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    /// Where an attribute's name can.
    InBrackets,
    First,
    Elsewhere,
}

struct Scanner<'p, 'a> {
    preprocessor: &'p mut Preprocessor<'a>,
}

impl<'a> Scanner<'_, 'a> {
    fn next_if(&mut self, is_wanted: impl FnOnce(&Token) -> bool) -> Option<Token<'a>> {
        let token = self.preprocessor.next()?;
        if !is_wanted(&token) {
            self.preprocessor.expander.unread(token);
            return None;
        }
        Some(token)
    }

    fn eat(&mut self, text: &str) -> Option<Token<'a>> {
        self.next_if(|token| token.text == text)
    }

    fn is_next(&mut self, is_wanted: impl FnOnce(&Token) -> bool) -> bool {
        self.next_if(is_wanted).map(|token| self.preprocessor.expander.unread(token)).is_some()
    }

    fn begin(&mut self) -> TextBuilder {
        let mut builder = TextBuilder::begin(&mut self.preprocessor.expander);
        self.note_branch(&mut builder);
        builder
    }

    fn note_branch(&self, builder: &mut TextBuilder) {
        builder.note_branch(self.preprocessor.branch(), self.preprocessor.branches_met);
    }

    fn end(&mut self, mut builder: TextBuilder, kind: Kind, keyword: &Token) -> Declaration {
        self.note_branch(&mut builder);
        builder.end(&mut self.preprocessor.expander, kind, keyword)
    }

    /// The declaration that begins with `word`, if one does.
    fn declaration(&mut self, word: Token<'a>, position: Position) -> Option<Declaration> {
        let exact = Kind::declared_by(word.text);
        if position == Position::InBrackets {
            if exact == Some(Kind::Attribute) {
                let attribute = self.attribute(word, position);
                return attribute.or_else(|| self.mispunctuated(word, Kind::Attribute));
            }
            let word = self.with_second_half(word);
            Kind::suggested_by(word.text)?;
            return self.misspelt_attribute(word);
        }
        match exact {
            Some(Kind::Attribute) if self.is_next(|next| next.text == "(") => {
                self.attribute(word, position)
            }
            Some(kind @ (Kind::Global | Kind::Local)) => {
                self.subobject(word, kind).or_else(|| self.mispunctuated(word, kind))
            }
            _ => {
                let is_local = Kind::suggested_by(word.text)? == Kind::Local;
                self.misspelt_subobject(word, if is_local { Kind::Local } else { Kind::Global })
            }
        }
    }

    /// `Root Signature` as one word.
    fn with_second_half(&mut self, mut word: Token<'a>) -> Token<'a> {
        let first = word.place;
        let follows = |next: &Token| {
            next.text == "Signature"
                && next.place.file == first.file
                && next.place.span > first.span
        };
        if word.text == "Root"
            && let Some(second) = self.next_if(follows)
        {
            word.text = "Root Signature";
            word.place = FileSpan { span: first.span.to(second.place.span), ..first };
        }
        word
    }

    fn attribute(&mut self, keyword: Token<'a>, position: Position) -> Option<Declaration> {
        self.eat("(")?;
        let mut builder = self.begin();
        // Without brackets, this may be a call or a constructor that happens to have the name.
        let is_attribute = match position {
            Position::InBrackets => true,
            Position::First => self.is_next(|_| true),
            Position::Elsewhere => self.is_next(|first| first.kind == TokenKind::String),
        };
        if !is_attribute {
            self.preprocessor.expander.is_strict = false;
            return None;
        }
        // FXC reads an expression here, which may be in parentheses.
        let mut open = 0;
        while self.preprocessor.expander.options.is_fxc() && self.eat("(").is_some() {
            open += 1;
        }
        self.literals(&mut builder, &keyword, ")");
        (0..open).for_each(|_| _ = self.eat(")"));
        let declaration = self.end(builder, Kind::Attribute, &keyword);
        let name = self.function_name(position == Position::InBrackets);
        Some(Declaration { name, ..declaration })
    }

    fn function_name(&mut self, is_in_brackets: bool) -> Option<String> {
        let mut header = FunctionHeader::after_attribute(is_in_brackets);
        while self.next_if(|token| header.takes(token.kind, token.text)).is_some() {}
        header.name
    }

    fn subobject(&mut self, keyword: Token<'a>, kind: Kind) -> Option<Declaration> {
        let (name, closer) = self.subobject_head()?;
        let mut builder = self.begin();
        self.literals(&mut builder, &keyword, closer);
        Some(Declaration { name: Some(name), ..self.end(builder, kind, &keyword) })
    }

    /// A subobject's name, and what must follow its literals.
    fn subobject_head(&mut self) -> Option<(String, &'static str)> {
        let is_name = |it: &Token| {
            it.kind == TokenKind::Name
                && Kind::declared_by(it.text).is_none_or(|kind| kind == Kind::Attribute)
        };
        let name = self.next_if(is_name)?;
        if self.eat("=").is_none() {
            self.preprocessor.expander.unread(name);
            return None;
        }
        Some((name.text.to_owned(), if self.eat("{").is_some() { "}" } else { ";" }))
    }

    fn misspelt_attribute(&mut self, word: Token<'a>) -> Option<Declaration> {
        self.eat("(")?;
        let declaration = self.misspelt(word, Kind::Attribute, ")")?;
        Some(Declaration { name: self.function_name(true), ..declaration })
    }

    fn misspelt_subobject(&mut self, word: Token<'a>, kind: Kind) -> Option<Declaration> {
        let (name, closer) = self.subobject_head()?;
        Some(Declaration { name: Some(name), ..self.misspelt(word, kind, closer)? })
    }

    /// The declaration, if the text bears out that `word` was meant as a keyword.
    fn misspelt(&mut self, word: Token<'a>, kind: Kind, closer: &str) -> Option<Declaration> {
        let mut builder = self.begin();
        // No compiler reads this as a signature, so it must not fail a build.
        self.preprocessor.expander.is_strict = false;
        if !self.is_next(|first| first.kind == TokenKind::String) {
            return None;
        }
        self.literals(&mut builder, &word, closer);
        if rootsig::resembles(builder.text()) != Resemblance::Signature {
            return None;
        }
        let mut declaration = self.end(builder, kind, &word);
        declaration.status = Status::Misspelt;
        declaration.reports.insert(0, self.misspelling(&word, kind));
        Some(declaration)
    }

    /// A keyword that a signature follows, but not with the marks that it needs.
    fn mispunctuated(&mut self, keyword: Token<'a>, kind: Kind) -> Option<Declaration> {
        let is_name =
            |it: &Token| it.kind == TokenKind::Name && Kind::declared_by(it.text).is_none();
        let name = self.next_if(is_name).map(|name| name.text.to_owned());
        while self.next_if(|it| matches!(it.text, "=" | "(" | "{")).is_some() {}
        let mut builder = self.begin();
        self.preprocessor.expander.is_strict = false;
        while let Some(literal) = self.next_if(|it| it.kind == TokenKind::String) {
            self.note_branch(&mut builder);
            builder.push(&mut self.preprocessor.expander, &literal);
        }
        if rootsig::resembles(builder.text()) != Resemblance::Signature {
            return None;
        }
        let form = match kind {
            Kind::Attribute => "[RootSignature(\"…\")]".to_owned(),
            _ => format!("{} name = {{ \"…\" }};", kind.keyword()),
        };
        let message = format!("this declares no root signature; write it as `{form}`");
        let report =
            self.preprocessor.expander.report(Code::MisspeltKeyword, keyword.place, None, message);
        let mut declaration = self.end(builder, kind, &keyword);
        declaration.status = Status::Misspelt;
        declaration.reports.insert(0, report);
        Some(Declaration { name, ..declaration })
    }

    fn misspelling(&self, word: &Token, kind: Kind) -> Report {
        let meant = kind.keyword();
        let message =
            format!("{} declares no root signature; did you mean `{meant}`?", quote(word.text));
        let report =
            self.preprocessor.expander.report(Code::MisspeltKeyword, word.place, None, message);
        if self.preprocessor.expander.source_map.slice(word.place) != word.text {
            return report;
        }
        let edit = Edit::new(report.place.clone(), meant);
        report.with_suggestion(format!("write `{meant}`"), [edit])
    }

    /// Joins one or more literals, which must be followed by `closer`.
    fn literals(&mut self, builder: &mut TextBuilder, keyword: &Token, closer: &str) {
        let mut last: Option<Token> = None;
        let found = loop {
            let Some(token) = self.preprocessor.next() else { break None };
            if token.kind == TokenKind::String {
                self.note_branch(builder);
                builder.push(&mut self.preprocessor.expander, &token);
            } else if !self.undefined_macro(builder, &token, last.as_ref()) {
                break Some(token);
            }
            last = Some(token);
        };
        let is_closed = found.is_some_and(|it| {
            it.text == closer || it.text == "," && closer == "}" && self.eat("}").is_some()
        });
        if is_closed && last.is_some() {
            return;
        }
        let may_follow = builder.has_gaps() || builder.has_errors(&self.preprocessor.expander);
        builder.break_off();
        if may_follow {
            return;
        }
        builder.report(match found {
            Some(found) => quotes::missing_quote(&mut self.preprocessor.expander, found.place)
                .unwrap_or_else(|| {
                    mistakes::not_a_literal(
                        &self.preprocessor.expander,
                        &found,
                        last.as_ref(),
                        closer,
                    )
                }),
            None => {
                let message = format!("{} is never closed; add `{closer}`", quote(keyword.text));
                self.preprocessor.expander.report(
                    Code::NotAString,
                    keyword.place,
                    keyword.expansion,
                    message,
                )
            }
        });
    }

    /// Leaves a gap for `name` and its arguments, if it can be a macro that is undefined here.
    fn undefined_macro(
        &mut self,
        builder: &mut TextBuilder,
        name: &Token,
        previous: Option<&Token>,
    ) -> bool {
        let is_undefined = name.kind == TokenKind::Name
            && self.preprocessor.expander.macros.get(name.text).is_none()
            && !mistakes::is_outside_quotes(&self.preprocessor.expander.source_map, name, previous)
            && (builder.has_gaps()
                || quotes::missing_quote(&mut self.preprocessor.expander, name.place).is_none());
        if !is_undefined {
            return false;
        }
        let may_follow = self.preprocessor.expander.lacks_include
            || builder.has_errors(&self.preprocessor.expander)
            || previous.is_some_and(|it| it.kind == TokenKind::Name);
        if !may_follow {
            builder.report(mistakes::undefined_macro(&mut self.preprocessor.expander, name));
        }
        self.note_branch(builder);
        builder.push_undefined(&mut self.preprocessor.expander, name);
        self.skip_arguments();
        true
    }

    fn skip_arguments(&mut self) {
        let mut depth = usize::from(self.eat("(").is_some());
        while depth > 0
            && let Some(token) = self.next_if(|it| !matches!(it.text, "]" | "{" | "}" | ";"))
        {
            depth = depth + usize::from(token.text == "(") - usize::from(token.text == ")");
        }
    }
}

/// Reads from an attribute up to its function's body, semantic or `;`.
pub(super) struct FunctionHeader {
    /// The last name that a `(` followed.
    pub name: Option<String>,
    previous_name: Option<String>,
    depth: usize,
}

impl FunctionHeader {
    pub fn after_attribute(is_in_brackets: bool) -> Self {
        Self { name: None, previous_name: None, depth: usize::from(is_in_brackets) }
    }

    /// Reads a token, unless the header ends before it.
    pub fn takes(&mut self, kind: TokenKind, text: &str) -> bool {
        let previous_name = self.previous_name.take();
        match text {
            "{" | ";" => return false,
            ":" if self.depth == 0 => return false,
            "(" if self.depth == 0 => {
                self.name = previous_name.or(self.name.take());
                self.depth = 1;
            }
            "(" | "[" => self.depth += 1,
            ")" | "]" => self.depth = self.depth.saturating_sub(1),
            _ if Kind::declared_by(text).is_some() => return false,
            _ if kind == TokenKind::Name && self.depth == 0 => {
                self.previous_name = Some(text.to_owned());
            }
            _ => {}
        }
        true
    }
}
