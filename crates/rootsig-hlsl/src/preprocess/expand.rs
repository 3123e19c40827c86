//! Macro expansion: finding calls, collecting their arguments, and rescanning the result.

use std::mem;

use rootsig::limits::{MAX_EXPANDED_TOKENS, MAX_NESTING};
use rootsig::text::{count, quote};

use super::{Preprocessor, Token};
use crate::source::cost;
use crate::source::definition::Definition;
use crate::source::lexer::TokenKind;
use crate::source::map::Expansion;
use crate::source::mapped_text::MappedText;

/// Tokens that are read before any more of the files.
struct Context<'a> {
    tokens: std::vec::IntoIter<Token<'a>>,
    /// The macro that they are the expansion of, which does not expand among them.
    owner: Option<usize>,
    /// Whether a blank is owed to the token after them.
    ends_spaced: bool,
}

/// What a use of a macro is given.
struct Arguments<'a> {
    /// The tokens of each argument. A variadic one that is left out has no list.
    lists: Vec<Vec<Token<'a>>>,
    /// The call's `)`, or the name of an object-like macro.
    last: Token<'a>,
}

#[derive(Default)]
pub(super) struct Expander<'a> {
    contexts: Vec<Context<'a>>,
    /// How many token lists are being expanded on their own, with no file behind them.
    isolation: usize,
    /// Whether a call's `(` or arguments are being looked for.
    pub is_in_call: bool,
    /// Whether a blank is owed to the next token.
    is_spaced: bool,
    produced: usize,
    /// What `__COUNTER__` comes to next.
    pub counter: usize,
}

impl<'a> Preprocessor<'a> {
    /// The next token, with macros expanded.
    pub fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let mut token = self.next_unexpanded()?;
            if token.kind != TokenKind::Name || token.is_inert {
                return Some(token);
            }
            self.note_asked(token.text);
            match self.names.get(token.text).copied() {
                None if token.text.starts_with("__") => return Some(self.built_in(token)),
                None => return Some(token),
                Some(index) if self.macros[index].is_expanding => token.is_inert = true,
                Some(index) if self.expand(token, index) => continue,
                Some(_) => {}
            }
            return Some(token);
        }
    }

    pub(super) fn next_unexpanded(&mut self) -> Option<Token<'a>> {
        let mut token = loop {
            match self.expander.contexts.last_mut().map(|context| context.tokens.next()) {
                _ if self.has_stopped => return None,
                Some(Some(token)) => break token,
                Some(None) => self.pop_context(),
                None if self.expander.isolation > 0 => return None,
                None => break self.next_in_files()?,
            }
        };
        token.is_spaced |= mem::take(&mut self.expander.is_spaced);
        Some(token)
    }

    fn push_context(&mut self, tokens: Vec<Token<'a>>, owner: Option<usize>, ends_spaced: bool) {
        self.expander.contexts.push(Context { tokens: tokens.into_iter(), owner, ends_spaced });
    }

    fn pop_context(&mut self) {
        let Some(context) = self.expander.contexts.pop() else { return };
        self.expander.is_spaced |= context.ends_spaced;
        if let Some(owner) = context.owner {
            self.macros[owner].is_expanding = false;
        }
    }

    /// Makes `token` the next one again.
    pub fn unread(&mut self, token: Token<'a>) {
        self.push_context(vec![token], None, false);
    }

    /// Runs `read` with `tokens` as the whole input.
    pub fn isolated<T>(&mut self, tokens: Vec<Token<'a>>, read: impl FnOnce(&mut Self) -> T) -> T {
        if let Some(first) = tokens.first().filter(|_| self.expander.isolation >= MAX_NESTING) {
            self.stop(
                first.place,
                first.expansion,
                format!("macro calls exceed the nesting limit of {MAX_NESTING}"),
            );
        }
        let outer = mem::take(&mut self.expander.contexts);
        let was_spaced = mem::take(&mut self.expander.is_spaced);
        self.push_context(tokens, None, false);
        self.expander.isolation += 1;
        let result = read(self);
        while !self.expander.contexts.is_empty() {
            self.pop_context();
        }
        self.expander.isolation -= 1;
        self.expander.contexts = outer;
        self.expander.is_spaced = was_spaced;
        result
    }

    pub(super) fn expand_all(&mut self, tokens: Vec<Token<'a>>) -> Vec<Token<'a>> {
        self.isolated(tokens, |this| std::iter::from_fn(|| this.next()).collect())
    }

    /// Counts tokens against the limit, and says whether to go on.
    pub(super) fn produce(&mut self, tokens: usize, cause: &Token) -> bool {
        self.expander.produced += tokens;
        if self.expander.produced > MAX_EXPANDED_TOKENS && !self.has_stopped {
            let outermost =
                self.source_map.chain(cause.expansion).last().map_or(cause.place, |it| it.site);
            let name = quote(self.source_map.slice(outermost));
            let message = format!(
                "expanding {name} exceeds the macro expansion limit of {MAX_EXPANDED_TOKENS} tokens"
            );
            self.stop(outermost, None, message);
        }
        !self.has_stopped
    }

    /// Replaces a use of a macro with its expansion. False if `name` is to stay as it is.
    fn expand(&mut self, name: Token<'a>, index: usize) -> bool {
        let called = self.macros[index];
        if !mem::replace(&mut self.macros[index].was_used, true) {
            let bytes = called.segment.body.range().len();
            self.charge(bytes * cost::DEFINITION_BYTE, called.home.place(called.name.span));
        }
        if self.has_stopped {
            return true;
        }
        let matters = self.is_strict || called.segment.has_trigger;
        let definition = match called.home.file.definition(called.segment) {
            Ok(definition) => definition,
            Err(problem) => {
                if matters {
                    self.error(called.home.place(problem.span), None, &problem.message);
                }
                return matters;
            }
        };
        let was_in_call = mem::replace(&mut self.expander.is_in_call, true);
        let arguments = self.arguments(&name, definition);
        self.expander.is_in_call = was_in_call;
        let Arguments { lists, last } = match arguments {
            Ok(Some(arguments)) => arguments,
            Ok(None) => return false,
            Err(problem) => {
                if matters {
                    self.error(
                        name.place,
                        name.expansion,
                        format!("{} {problem}", quote(name.text)),
                    );
                }
                return matters;
            }
        };

        let own = self.source_map.expansions.len() as u32;
        let outer = self.source_map.chain(name.expansion).next().filter(|outer| outer.is_use());
        let outermost = outer.map_or(own, |it| it.outermost);
        let end = self.source_map.end_of(last.place, last.expansion);
        let defined_at = called.home.place(called.name.span);
        self.source_map.expansions.push(Expansion {
            definition: defined_at,
            site: name.place,
            parent: name.expansion,
            outermost,
            end,
            guess: called.guess,
            is_conditional: called.is_conditional,
        });
        self.produce(1, &name);
        let (mut tokens, ends_spaced) =
            self.substitute(name, called.home, definition, lists, Some(own));
        if let Some(first) = tokens.first_mut().filter(|_| definition.parameters.is_none()) {
            first.is_spaced = false;
        }
        self.expander.is_spaced |= name.is_spaced;
        self.macros[index].is_expanding = true;
        self.push_context(tokens, Some(index), ends_spaced);
        true
    }

    /// A call's arguments; `None` if a function-like macro has no `(` after it.
    fn arguments(
        &mut self,
        name: &Token<'a>,
        definition: &Definition,
    ) -> Result<Option<Arguments<'a>>, String> {
        let Some(wanted) = definition.parameters else {
            return Ok(Some(Arguments { lists: Vec::new(), last: *name }));
        };
        match self.next_unexpanded() {
            Some(open) if open.text == "(" => {}
            other => {
                if let Some(token) = other {
                    self.unread(token);
                }
                return Ok(None);
            }
        }
        let mut arguments = Vec::new();
        let mut current = Vec::new();
        let mut depth = 0;
        let last = loop {
            let mut token = self.next_unexpanded().ok_or("has no `)` to end its arguments")?;
            let is_in_variadic = definition.is_variadic && arguments.len() + 1 == wanted;
            self.produce(1, name);
            match token.text {
                ")" if depth == 0 => break token,
                "," if depth == 0 && !is_in_variadic => {
                    arguments.push(mem::take(&mut current));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                text => {
                    token.is_inert |=
                        self.names.get(text).is_some_and(|&index| self.macros[index].is_expanding)
                }
            }
            current.push(token);
        };
        let least = wanted - usize::from(definition.is_variadic);
        if least > 0 || !arguments.is_empty() || !current.is_empty() {
            arguments.push(current);
        }
        if !(least..=wanted).contains(&arguments.len()) {
            let bound = if definition.is_variadic { "at least " } else { "" };
            let least = count(least, "argument");
            return Err(format!("takes {bound}{least}, but is given {}", arguments.len()));
        }
        Ok(Some(Arguments { lists: arguments, last }))
    }

    pub(super) fn is_defined(&self, name: &str) -> bool {
        self.names.contains_key(name)
            || matches!(name, "__LINE__" | "__FILE__" | "__COUNTER__" | "__has_include")
    }

    /// The value of a macro that has no definition to read, or else the token itself.
    fn built_in(&mut self, token: Token<'a>) -> Token<'a> {
        let frame = self.frames.last();
        // Both speak of the text that is being read, not of the macro that mentions them.
        let location =
            || self.source_map.locate(self.source_map.end_of(token.place, token.expansion));
        let (kind, text) = match token.text {
            "__LINE__" => {
                let location = location();
                let line = location.source().line_of(location.span().unwrap_or_default().start());
                (
                    TokenKind::Number,
                    (line as i64 + frame.map_or(0, |frame| frame.line_shift)).to_string(),
                )
            }
            "__FILE__" => match frame.and_then(|frame| frame.presumed_name) {
                Some(name) => (TokenKind::String, name.to_owned()),
                None => (TokenKind::String, format!("{:?}", location().source().path())),
            },
            "__COUNTER__" => {
                self.expander.counter += 1;
                (TokenKind::Number, (self.expander.counter - 1).to_string())
            }
            _ => return token,
        };
        let mut made = MappedText::default();
        made.make(&text, token.place, token.expansion);
        self.charge(text.len() + size_of::<MappedText>(), token.place);
        self.build(kind, made, token)
    }
}
