//! The tree to elements: which stands where.

use super::guess::{self, Guess};
use super::lowering::{Lowering, Understood, Unknown};
use super::recovery::Recovery;
use super::spelling;
use super::token::{Token, TokenKind};
use super::tree::{Argument, Call, Excess, Tree, TreeNode};
use crate::diagnostic::{Code, Diagnostic, Edit, Span};
use crate::directive::{self, Comment, Directive};
use crate::limits::MAX_TOKENS;
use crate::model::{DescriptorTable, ResourceKind, RootElement, Version};
use crate::options::Options;
use crate::schema::{Field, FieldSet, Shape};
use crate::signature::Draft;
use crate::text::{one_of, quote};

const LOOSE_SAMPLER: Shape = Shape::Descriptor(ResourceKind::Sampler);
const SAMPLER_RANGE: Shape = Shape::Range(ResourceKind::Sampler);

/// Reads a tree into elements that are not yet validated, and reports its mistakes.
pub(crate) fn lower<'o>(tree: &Tree, options: &'o Options) -> Draft<'o> {
    let mut draft = Draft::new(options.target.unwrap_or_default(), options);
    draft.has_raw_values = false;
    if !tree.trivia.comments.is_empty() {
        obey_directives(tree.text, &mut draft);
    }
    let (elements, values) = tree.size_hint();
    draft.reserve(elements, values);
    let mut lowering = Lowering { text: tree.text, draft, recovery: Recovery::new(tree) };
    lowering.check_whole_text(tree);
    lowering.list(tree.items(), Lowering::top_level);
    lowering.report_unclosed();
    lowering.draft
}

#[cold]
fn obey_directives(text: &str, draft: &mut Draft) {
    let (comments, mistakes) = directive::read(text);
    mistakes.into_iter().for_each(|mistake| draft.findings.push(mistake));
    draft.findings.allowed = directive::allowances(text, &comments);
    let mut stated = None;
    for Comment { directive, span, .. } in comments {
        let Directive::Target(version) = directive else { continue };
        let (first, first_span) = *stated.get_or_insert((version, span));
        if version != first {
            let message = format!("the target is given as {first} and as {version}; keep one");
            let mistake = Diagnostic::new(Code::Config, span, message);
            draft.findings.push(mistake.with_label(first_span, "the first target"));
        }
    }
    draft.target = draft.findings.options.target_for(stated.map(|(version, _)| version));
    draft.description.version = draft.target.unwrap_or_default();
}

impl<'t> Lowering<'t, '_> {
    fn check_whole_text(&mut self, tree: &Tree) {
        match tree.excess {
            Some(Excess::Tokens(span)) => {
                let message = format!("the signature exceeds the limit of {MAX_TOKENS} tokens");
                self.draft.misread(Diagnostic::new(Code::Limit, span, message));
            }
            Some(Excess::Elements(span)) => self.draft.refuse_excess(span),
            None => {}
        }
        if let Some(spacing) = tree.trivia.first_spacing {
            let form = "tabs and line breaks inside a signature";
            self.not_in_dxc_or_fxc(Span::at(spacing.start()), form, "use blanks");
        }
        if let Some(comment) = tree.trivia.comments.first() {
            let form = "comments inside a signature";
            self.not_in_dxc_or_fxc(comment.span(), form, "move them out of the string");
            self.not_in_clang(comment.span(), form, "move them out of the string");
        }
        if self.draft.description.version == Version::V1_2
            && let Some(first) = tree.items().next()
        {
            self.not_in_dxc_or_fxc(first.node.span(), "version 1.2", "target 1.1");
        }
    }

    fn top_level(&mut self, node: &TreeNode<'t>) -> Understood {
        let call = match node {
            TreeNode::Call(call) => call,
            TreeNode::Argument(argument) => return self.outside_element(*argument),
            TreeNode::Stray(close) => return self.stray_close(close.span()),
        };
        // What follows a call that broke off, or ended too soon, may have been meant to be in it.
        let outer = self.recovery.innermost_unclosed();
        let overhangs = self.recovery.early_close_before(call.span()).is_some();
        let may_be_in_table =
            overhangs || outer.is_some_and(|it| matches!(it.shape, None | Some(Shape::Table)));
        let unknown = self.begin(call).max(Unknown::place_if(may_be_in_table));
        match call.shape {
            Some(Shape::Table) => self.table(call, unknown),
            Some(LOOSE_SAMPLER) => self.loose_sampler(call, unknown),
            Some(Shape::Descriptor(kind)) if overhangs => self.loose_range(kind, call, unknown),
            Some(shape) => self.element(shape, call, unknown),
            None => {}
        }
        self.end(call);
        true
    }

    /// Checks a call's keyword and its `(`.
    #[inline]
    fn begin(&mut self, call: &Call<'t>) -> Unknown {
        self.recovery.began(call);
        if call.open().is_none() {
            self.missing_open(call);
        }
        if call.is_spelt_right() { Unknown::Nothing } else { self.unknown_keyword(call) }
    }

    #[inline]
    fn end(&mut self, call: &Call<'t>) {
        if !call.is_closed {
            self.recovery.broke_off(call);
        }
    }

    fn table(&mut self, table: &Call<'t>, unknown: Unknown) {
        let first_range = self.draft.description.elements.len();
        // Ranges may not have been meant to be in a table that is guessed at or not closed.
        let is_sure = table.is_closed && unknown != Unknown::Shape;
        let may_go_on = self.recovery.early_close_before(Span::at(table.span().end())).is_some();
        let mut is_whole = is_sure && !may_go_on;
        for call in table.calls() {
            let unknown = self.begin(&call).max(Unknown::place_if(!is_sure));
            is_whole &= unknown == Unknown::Nothing;
            if let Some(shape) = call.shape {
                self.element(shape, &call, unknown);
            }
            self.end(&call);
            if self.draft.is_full() {
                return;
            }
        }
        let index = self.draft.description.elements.len();
        let ranges = index - first_range;
        self.element(Shape::Table, table, unknown.max(Unknown::place_if(self.recovery.is_lost())));
        if let RootElement::DescriptorTable(table) = &mut self.draft.description.elements[index] {
            table.num_clauses = ranges as u32;
        }
        let doubts = self.draft.places.doubts_mut(index);
        if !is_whole {
            *doubts = FieldSet::ALL;
        } else if doubts.contains(Field::Space) {
            // A space on the table was meant for its ranges, so nothing is known of overlaps.
            doubts.insert(Field::Visibility);
        } else if ranges == 0 {
            // FXC takes one that has a visibility.
            let refusers: &[Code] = match table.items().is_empty() {
                true => &[Code::NotInDxc, Code::NotInFxc],
                false => &[Code::NotInDxc],
            };
            let (form, advice) = ("a table with no range", "add one, or remove the table");
            self.draft.findings.unportable(refusers, table.span(), form, advice);
        }
    }

    /// What a call is, unless that is an uncertain guess.
    pub fn sure_shape(&self, call: &Call) -> Option<Shape> {
        call.shape.filter(|&shape| call.is_spelt_right() || self.meant_by(call, shape).is_certain)
    }

    /// The keyword for a call that the tree takes as `shape`. Its register may speak against that.
    fn meant_by(&self, call: &Call, shape: Shape) -> Guess<&'static str> {
        let register = call.tokens.get(2).filter(|token| token.kind == TokenKind::Register);
        let kind = register.and_then(|token| ResourceKind::of_register(token.text(self.text)));
        let agrees = kind.is_none() || kind == shape.kind();
        meant_keyword(call.keyword().text(self.text), shape).certain_if(agrees)
    }

    /// Reports a word that is no keyword.
    #[cold]
    fn unknown_keyword(&mut self, call: &Call) -> Unknown {
        let span = call.keyword().span();
        let word = self.slice(span);
        let guess = call.shape.map(|shape| self.meant_by(call, shape));
        let problem = match word {
            "" => "this `(` has no keyword before it".to_owned(),
            _ => format!("unknown element {}", quote(word)),
        };
        let error =
            |advice| Diagnostic::new(Code::UnknownElement, span, format!("{problem}; {advice}"));
        let mut diagnostic = match guess {
            Some(guess) => error(format!("did you mean `{}`?", guess.meant)).with_guess(guess),
            None => error(format!("expected {}", one_of(Shape::KEYWORDS.map(Shape::keyword)))),
        };
        if matches!(call.shape, Some(Shape::Descriptor(_)))
            && word.to_ascii_lowercase().contains("texture")
        {
            diagnostic = diagnostic.with_note("a texture is bound only inside a `DescriptorTable`");
        }
        self.draft.misread(diagnostic);
        if guess.is_some_and(|guess| guess.is_certain) { Unknown::Nothing } else { Unknown::Shape }
    }

    /// `Sampler(…)` outside a table, which is read as whichever of two things was meant.
    #[cold]
    fn loose_sampler(&mut self, call: &Call<'t>, unknown: Unknown) {
        let fits = |shape: Shape| call.keys(self.text).all(|key| shape.field_named(key).is_some());
        let has_state = call.keys(self.text).any(|key| {
            SAMPLER_RANGE.field_named(key).is_none()
                && Shape::Sampler.field_named(key).is_some_and(|field| field != Field::Visibility)
        });
        let span = call.span();
        let message = format!(
            "{} cannot stand alone; put it in a `DescriptorTable(…)`, or make it a `StaticSampler`",
            self.quote(span)
        );
        let mut diagnostic = Diagnostic::new(Code::MisplacedElement, span, message)
            .with_caption("a sampler cannot be a root descriptor");
        let keyword = call.keyword().span();
        if call.is_closed && fits(SAMPLER_RANGE) {
            let edits = [
                Edit::new(keyword, "DescriptorTable(Sampler"),
                Edit::new(Span::at(span.end()), ")"),
            ];
            diagnostic = diagnostic.with_suggestion("put it in a table", edits);
        }
        if has_state || fits(Shape::Sampler) {
            let edits = Guess::certain([Edit::new(keyword, "StaticSampler")]);
            let is_only_reading = has_state && fits(Shape::Sampler) && call.is_spelt_right();
            diagnostic =
                diagnostic.with_edits("write `StaticSampler`", edits.certain_if(is_only_reading));
        }
        if unknown == Unknown::Nothing {
            self.draft.misread(diagnostic);
        }

        let unknown = unknown.max(Unknown::Place);
        if has_state {
            self.element(Shape::Sampler, call, unknown);
        } else {
            self.loose_range(ResourceKind::Sampler, call, unknown);
        }
    }

    /// Reads a call outside a table as a range, in a table of its own about which nothing is known.
    #[cold]
    fn loose_range(&mut self, kind: ResourceKind, call: &Call<'t>, unknown: Unknown) {
        self.element(Shape::Range(kind), call, unknown);
        self.draft.push(DescriptorTable::new(1).into(), call.span(), FieldSet::ALL);
    }

    #[cold]
    fn outside_element(&mut self, argument: Argument) -> Understood {
        if self.recovery.innermost_unclosed().is_some() {
            return false;
        }
        let junk = argument.tokens.iter().find(|token| token.kind == TokenKind::Junk);
        let is_macro_name = matches!(argument.tokens, [word @ Token { kind: TokenKind::Word, .. }]
            if !spelling::is_value(word.text(self.text)));
        if let Some(junk) = junk {
            self.junk(junk.span());
        } else if !self.recovery.is_lost() || is_macro_name {
            let message = self.describe_outsider(argument);
            self.report_outsider(argument.span(), message);
        }
        // A `;` or a quote between elements leaves them as they were.
        if junk.is_none() || argument.tokens.len() > 1 {
            self.recovery.lose_track();
        }
        false
    }

    fn describe_outsider(&self, argument: Argument) -> String {
        let found = self.quote(argument.span());
        let name = self.slice(argument.key().map_or(argument.span(), Token::span));
        if Shape::by_keyword(name).is_some() {
            format!("expected `(` after {}", quote(name))
        } else if argument.key().is_some() {
            format!(
                "{found} is outside any element; move it inside the parentheses that it belongs to"
            )
        } else if matches!(name, "|" | "." | "+") {
            format!("unexpected {found}; elements are separated by `,`")
        } else {
            let keywords = Shape::TOP_LEVEL.iter().map(|shape| shape.keyword());
            format!("expected an element, found {found}; an element is {}", one_of(keywords))
        }
    }
}

/// The keyword to write for a `word` that the tree takes as `shape`.
fn meant_keyword(word: &str, shape: Shape) -> Guess<&'static str> {
    let is_certain = guess::keyword(word).is_some_and(|guess| guess.is_certain);
    let says_root = word.to_ascii_lowercase().starts_with("root");
    match shape {
        LOOSE_SAMPLER if !is_certain => Guess::likely(Shape::Sampler.keyword()),
        Shape::Range(_) if says_root => Guess::likely(shape.keyword()),
        _ => Guess::certain(shape.keyword()).certain_if(is_certain),
    }
}
