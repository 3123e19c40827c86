//! Macro expansion: finding calls, collecting their arguments, and rescanning the result.

use std::mem;

use rootsig::limits::{MAX_EXPANDED_TOKENS, MAX_NESTING};
use rootsig::text::{count, quote};

use super::expander::{Context, Expander};
use super::macros::MacroId;
use super::token::Token;
use crate::ast::symbol::Symbol;
use crate::source::cache::Lookups;
use crate::source::cost;
use crate::source::definition::Definition;
use crate::source::lexer::TokenKind;
use crate::source::map::Expansion;
use crate::source::mapped_text::MappedText;

/// A stream of tokens in which macros are expanded.
pub(crate) trait Tokens<'a>: Sized {
    fn expander(&mut self) -> &mut Expander<'a>;

    /// The next token of the files' text. Within a macro's call, no text may be skipped.
    fn next_in_files(&mut self, is_in_call: bool) -> Option<Token<'a>>;

    /// The next token, with macros expanded.
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let mut token = self.next_unexpanded(false)?;
            if token.kind != TokenKind::Name || token.is_inert {
                return Some(token);
            }
            let expander = self.expander();
            match expander.macros.look_up(Symbol::of(token.text)) {
                None if token.text.starts_with("__") => return Some(expander.built_in(token)),
                None => {}
                Some(index) if expander.macros[index].is_expanding => token.is_inert = true,
                Some(index) if expand(self, token, index) => continue,
                Some(_) => {}
            }
            return Some(token);
        }
    }

    fn next_unexpanded(&mut self, is_in_call: bool) -> Option<Token<'a>> {
        let mut token = loop {
            let expander = self.expander();
            match expander.contexts.last_mut().map(|context| context.tokens.next()) {
                _ if expander.has_stopped => return None,
                Some(Some(token)) => break token,
                Some(None) => expander.pop_context(),
                None => break self.next_in_files(is_in_call)?,
            }
        };
        token.is_spaced |= mem::take(&mut self.expander().owes_blank);
        Some(token)
    }

    /// Runs `read` with `tokens` as all that the expander has.
    fn isolated<T>(&mut self, tokens: Vec<Token<'a>>, read: impl FnOnce(&mut Self) -> T) -> T {
        let expander = self.expander();
        if let Some(first) = tokens.first().filter(|_| expander.depth >= MAX_NESTING) {
            let message = format!("macro calls exceed the nesting limit of {MAX_NESTING}");
            expander.stop(first.place, first.expansion, message);
        }
        let outer = (mem::take(&mut expander.contexts), mem::take(&mut expander.owes_blank));
        expander.push_context(tokens, None, false);
        expander.depth += 1;
        let result = read(self);
        let expander = self.expander();
        while !expander.contexts.is_empty() {
            expander.pop_context();
        }
        expander.depth -= 1;
        (expander.contexts, expander.owes_blank) = outer;
        result
    }

    /// Runs `read`, and also gives the names that it looked up among the macros.
    fn with_lookups<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> (T, Lookups) {
        self.expander().macros.lookups = Some(Lookups::default());
        let result = read(self);
        (result, self.expander().macros.lookups.take().unwrap_or_default())
    }
}

/// On its own, an expander has only the tokens that it is [given](Tokens::isolated).
impl<'a> Tokens<'a> for Expander<'a> {
    fn expander(&mut self) -> &mut Self {
        self
    }

    fn next_in_files(&mut self, _: bool) -> Option<Token<'a>> {
        None
    }
}

/// What a use of a macro is given.
struct Arguments<'a> {
    /// The tokens of each argument. A variadic one that is left out has no list.
    lists: Vec<Vec<Token<'a>>>,
    /// The call's `)`, or the name of an object-like macro.
    last: Token<'a>,
}

/// Replaces a use of a macro with its expansion. False if `name` is to stay as it is.
fn expand<'a>(tokens: &mut impl Tokens<'a>, name: Token<'a>, index: MacroId) -> bool {
    let expander = tokens.expander();
    let called = expander.macros[index];
    if !mem::replace(&mut expander.macros[index].was_used, true) {
        let bytes = called.segment.body.range().len();
        expander.charge(bytes * cost::DEFINITION_BYTE, called.name().place);
    }
    if expander.has_stopped {
        return true;
    }
    let matters = expander.is_strict || called.segment.has_trigger;
    let (place, expansion, message) = match called.home.file.definition(called.segment) {
        Ok(definition) => match arguments(tokens, &name, definition) {
            Ok(Some(arguments)) => {
                tokens.expander().push_expansion(name, index, definition, arguments);
                return true;
            }
            Ok(None) => return false,
            Err(problem) => (name.place, name.expansion, format!("{} {problem}", quote(name.text))),
        },
        Err(problem) => (called.home.place(problem.span), None, problem.message.clone()),
    };
    if matters {
        tokens.expander().error(place, expansion, message);
    }
    matters
}

/// A call's arguments; `None` if a function-like macro has no `(` after it.
fn arguments<'a>(
    tokens: &mut impl Tokens<'a>,
    name: &Token<'a>,
    definition: &Definition,
) -> Result<Option<Arguments<'a>>, String> {
    let Some(wanted) = definition.parameters else {
        return Ok(Some(Arguments { lists: Vec::new(), last: *name }));
    };
    match tokens.next_unexpanded(true) {
        Some(open) if open.text == "(" => {}
        other => {
            if let Some(token) = other {
                tokens.expander().unread(token);
            }
            return Ok(None);
        }
    }
    let mut arguments = Vec::new();
    let mut current = Vec::new();
    let mut depth = 0;
    let last = loop {
        let mut token = tokens.next_unexpanded(true).ok_or("has no `)` to end its arguments")?;
        let is_in_variadic = definition.is_variadic && arguments.len() + 1 == wanted;
        let expander = tokens.expander();
        expander.produce(1, name);
        match token.text {
            ")" if depth == 0 => break token,
            "," if depth == 0 && !is_in_variadic => {
                arguments.push(mem::take(&mut current));
                continue;
            }
            "(" => depth += 1,
            ")" => depth -= 1,
            text if token.kind == TokenKind::Name => {
                let macros = &expander.macros;
                token.is_inert |= macros.find(text).is_some_and(|id| macros[id].is_expanding);
            }
            _ => {}
        }
        current.push(token);
    };
    let least = wanted - usize::from(definition.is_variadic);
    if least > 0 || !arguments.is_empty() || !current.is_empty() {
        arguments.push(current);
    }
    if tokens.expander().options.is_fxc() && !definition.is_variadic {
        arguments = tokens.expander().expanded_as_fxc_does(arguments);
    }
    if !(least..=wanted).contains(&arguments.len()) {
        let bound = if definition.is_variadic { "at least " } else { "" };
        let least = count(least, "argument");
        return Err(format!("takes {bound}{least}, but is given {}", arguments.len()));
    }
    Ok(Some(Arguments { lists: arguments, last }))
}

impl<'a> Expander<'a> {
    fn push_context(&mut self, tokens: Vec<Token<'a>>, owner: Option<MacroId>, ends_spaced: bool) {
        self.contexts.push(Context { tokens: tokens.into_iter(), owner, ends_spaced });
    }

    fn pop_context(&mut self) {
        let Some(context) = self.contexts.pop() else { return };
        self.owes_blank |= context.ends_spaced;
        if let Some(owner) = context.owner {
            self.macros[owner].is_expanding = false;
        }
    }

    /// Makes `token` the next one again.
    pub fn unread(&mut self, token: Token<'a>) {
        self.push_context(vec![token], None, false);
    }

    pub(super) fn expand_all(&mut self, tokens: Vec<Token<'a>>) -> Vec<Token<'a>> {
        self.isolated(tokens, |this| std::iter::from_fn(|| this.next()).collect())
    }

    /// FXC expands arguments as it collects them. So `#` and `##` get them expanded, and a comma
    /// that comes out of a macro divides them.
    fn expanded_as_fxc_does(&mut self, arguments: Vec<Vec<Token<'a>>>) -> Vec<Vec<Token<'a>>> {
        let mut divided = Vec::new();
        for argument in arguments {
            let mut depth = 0;
            let divides = |token: &Token| {
                depth += i32::from(token.text == "(") - i32::from(token.text == ")");
                depth == 0 && token.text == ","
            };
            divided.extend(self.expand_all(argument).split(divides).map(<[_]>::to_vec));
        }
        divided
    }

    /// Counts tokens against the limit, and says whether to go on.
    pub(super) fn produce(&mut self, tokens: usize, cause: &Token) -> bool {
        self.tokens_produced += tokens;
        if self.tokens_produced > MAX_EXPANDED_TOKENS && !self.has_stopped {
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

    fn push_expansion(
        &mut self,
        name: Token<'a>,
        index: MacroId,
        definition: &Definition,
        Arguments { lists, last }: Arguments<'a>,
    ) {
        let called = self.macros[index];
        let own = self.source_map.expansions.len() as u32;
        let outer = self.source_map.chain(name.expansion).next().filter(|outer| outer.is_use());
        let outermost = outer.map_or(own, |it| it.outermost);
        let end = self.source_map.end_of(last.place, last.expansion);
        let defined_at = called.name().place;
        self.source_map.expansions.push(Expansion {
            definition: defined_at,
            site: name.place,
            parent: name.expansion,
            outermost,
            end,
            branch: called.branch,
        });
        self.produce(1, &name);
        let (mut tokens, ends_spaced) =
            self.substitute(name, called.home, definition, lists, Some(own));
        if let Some(first) = tokens.first_mut().filter(|_| definition.parameters.is_none()) {
            first.is_spaced = false;
        }
        self.owes_blank |= name.is_spaced;
        self.macros[index].is_expanding = true;
        self.push_context(tokens, Some(index), ends_spaced);
    }

    pub(super) fn is_defined(&self, name: &str) -> bool {
        let is_built_in = matches!(name, "__LINE__" | "__FILE__" | "__COUNTER__" | "__has_include");
        self.macros.find(name).is_some() || is_built_in && !self.options.is_fxc()
    }

    /// The value of a macro that has no definition to read, or else the token itself.
    fn built_in(&mut self, token: Token<'a>) -> Token<'a> {
        // Both speak of the text that is being read, not of the macro that mentions them.
        let location =
            || self.source_map.locate(self.source_map.end_of(token.place, token.expansion));
        let (kind, text) = match token.text {
            "__LINE__" => {
                let location = location();
                let line = location.source().line_of(location.span().unwrap_or_default().start());
                (TokenKind::Number, (line as i64 + self.presumed.line_shift).to_string())
            }
            "__FILE__" => match self.presumed.file_name {
                Some(name) => (TokenKind::String, name.to_owned()),
                None => (TokenKind::String, format!("{:?}", location().source().path())),
            },
            "__COUNTER__" if !self.options.is_fxc() => {
                self.counter += 1;
                (TokenKind::Number, (self.counter - 1).to_string())
            }
            _ => return token,
        };
        let mut made = MappedText::default();
        made.make(&text, token.place, token.expansion);
        self.charge(text.len() + size_of::<MappedText>(), token.place);
        self.build(kind, made, token)
    }
}
