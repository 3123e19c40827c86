//! The tree to elements: what stands where, and the commas and parentheses between.

use rootsig_text::{one_of, quote};

use super::lexer::Kind;
use super::parser::{Argument, Call, Item, Node, span_of};
use super::spelling;
use crate::diagnostic::{Code, Diagnostic, Edit, Span};
use crate::model::{DescriptorTable, ResourceKind, RootElement, Version};
use crate::schema::{Field, FieldSet, Shape};
use crate::signature::Draft;

pub(super) fn lower(text: &str, items: &[Item], draft: &mut Draft) {
    if draft.description.version == Version::V1_2 && !items.is_empty() {
        let (place, advice) = (items[0].node.span(), "target 1.1");
        draft.findings.unportable(&[Code::NotInDxc], place, "version 1.2", advice);
    }
    let is_before_argument =
        |pair: &&[Item]| matches!(pair[1].node, Node::Argument(Argument { key: Some(_), .. }));
    let cut_short = items
        .windows(2)
        .filter(is_before_argument)
        .map(|pair| pair[0].node.span().start())
        .collect();
    let mut lowering = Lowering {
        text,
        draft,
        unclosed: Vec::new(),
        cut_short,
        is_lost: false,
        junk_closer: None,
    };
    lowering.list(items, Lowering::top_level);
    lowering.report_unclosed();
}

pub(super) struct Lowering<'a, 'o> {
    pub text: &'a str,
    pub draft: &'a mut Draft<'o>,
    /// Calls that lack a `)`. A stray one later shows that they held something they may not.
    unclosed: Vec<Unclosed>,
    /// Where each element starts that has a named argument just after its `)`.
    cut_short: Vec<usize>,
    /// Whether a reported mistake may have left a `)` without its `(`.
    pub is_lost: bool,
    /// The other half of a quote or bracket that was reported, which is no second mistake.
    pub junk_closer: Option<&'static str>,
}

struct Unclosed {
    shape: Option<Shape>,
    keyword: Span,
    /// Where a `)` would go.
    end: usize,
    /// The element at which it broke off.
    intruder: Option<(Shape, Span)>,
}

/// Whether an item was understood well enough to expect a comma after it.
pub(super) type Understood = bool;

impl<'a> Lowering<'a, '_> {
    pub fn slice(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    pub fn quote(&self, span: Span) -> String {
        quote(self.slice(span))
    }

    /// Lowers each item of a list, and checks the commas.
    pub fn list<'t>(
        &mut self,
        items: &[Item<'t>],
        mut lower: impl FnMut(&mut Self, &Node<'t>) -> Understood,
    ) {
        let mut lacks_comma: Option<&Node> = None;
        for item in items {
            let understood = match &item.node {
                Node::Stray(token) if token.kind == Kind::Comma => self.stray_comma(token.span),
                node => lower(self, node),
            };
            let is_unclosed = matches!(&item.node, Node::Call(call) if !call.is_closed);
            if let Some(previous) = lacks_comma.filter(|_| understood) {
                self.missing_comma(previous.span(), item.node.span());
            }
            lacks_comma =
                (understood && item.comma.is_none() && !is_unclosed).then_some(&item.node);
            if self.draft.is_full() {
                return;
            }
        }
    }

    fn top_level(&mut self, node: &Node) -> Understood {
        let call = match node {
            Node::Call(call) => call,
            Node::Argument(argument) => return self.outside_element(*argument),
            Node::Stray(close) => return self.stray_close(close.span),
        };
        // What follows a call that broke off may have been meant to be inside it.
        let may_be_in_table = self
            .unclosed
            .last()
            .is_some_and(|outer| matches!(outer.shape, None | Some(Shape::Table)));
        self.note_intruder(call);
        match call.shape() {
            Some(Shape::Table) => self.table(call),
            Some(Shape::Descriptor(ResourceKind::Sampler)) => {
                self.loose_sampler(call, may_be_in_table)
            }
            Some(shape) => self.element(shape, call, may_be_in_table),
            None => {}
        }
        self.note_end(call);
        true
    }

    fn element(&mut self, shape: Shape, call: &Call, is_misplaced: bool) {
        let (element, doubts) = self.arguments(shape, call, is_misplaced);
        self.push(element, call, doubts);
    }

    fn push(&mut self, element: RootElement, call: &Call, doubts: FieldSet) {
        let span = span_of(call.tokens);
        // An argument after the `)` may have been meant for the element, and change any field.
        let is_cut_short = self.cut_short.binary_search(&span.start()).is_ok();
        self.draft.push(element, span, if is_cut_short { FieldSet::ALL } else { doubts });
    }

    fn table(&mut self, table: &Call) {
        let first_range = self.draft.description.elements.len();
        let mut is_whole = table.is_closed;
        for item in &table.items {
            let Node::Call(call) = &item.node else { continue };
            self.note_intruder(call);
            match call.shape() {
                Some(Shape::Descriptor(kind)) => {
                    self.element(Shape::Range(kind), call, !table.is_closed)
                }
                _ => is_whole = false,
            }
            self.note_end(call);
            if self.draft.is_full() {
                return;
            }
        }
        let ranges = self.draft.description.elements.len() - first_range;
        let (mut element, mut doubts) = self.arguments(Shape::Table, table, self.is_lost);
        if let RootElement::DescriptorTable(table) = &mut element {
            table.num_clauses = ranges as u32;
        }
        if !is_whole {
            doubts = FieldSet::ALL;
        } else if doubts.contains(Field::Space) {
            // A space on the table was meant for its ranges, so nothing is known of overlaps.
            doubts.insert(Field::Visibility);
        } else if ranges == 0 {
            let (form, advice) = ("a table with no range", "add one, or remove the table");
            self.draft.findings.unportable(&[Code::NotInDxc], span_of(table.tokens), form, advice);
        }
        self.push(element, table, doubts);
    }

    /// `Sampler(…)` outside a table, which is read as whichever of two things was meant.
    #[cold]
    fn loose_sampler(&mut self, call: &Call, may_be_in_table: bool) {
        let (span, range) = (span_of(call.tokens), Shape::Range(ResourceKind::Sampler));
        let keys: Vec<&str> =
            call.arguments().filter_map(|it| Some(self.slice(it.key?.span))).collect();
        let is_state = |key: &&str| {
            range.field_named(key).is_none()
                && Shape::Sampler.field_named(key).is_some_and(|field| field != Field::Visibility)
        };
        let is_static = keys.iter().any(is_state);
        let message = format!(
            "{} cannot stand alone; put it in a `DescriptorTable(…)`, or make it a `StaticSampler`",
            self.quote(span)
        );
        let mut diagnostic = Diagnostic::new(Code::MisplacedElement, span, message)
            .with_caption("a sampler cannot be a root descriptor");
        if is_static {
            diagnostic = diagnostic
                .with_fix("write `StaticSampler`", [Edit::new(call.keyword(), "StaticSampler")]);
        } else if call.is_closed && keys.iter().all(|key| range.field_named(key).is_some()) {
            let open = Edit::new(call.keyword(), "DescriptorTable(Sampler");
            diagnostic = diagnostic
                .with_fix("put it in a table", [open, Edit::new(Span::at(span.end()), ")")]);
        }
        if !may_be_in_table {
            self.draft.misread(diagnostic);
        }
        if is_static {
            self.element(Shape::Sampler, call, true);
        } else {
            self.element(range, call, true);
            self.draft.push(DescriptorTable::new(1).into(), span, FieldSet::ALL);
        }
    }

    #[cold]
    fn outside_element(&mut self, argument: Argument) -> Understood {
        let (span, found) = (argument.span(), self.quote(argument.span()));
        let junk = argument.value.iter().find(|token| token.kind == Kind::Junk);
        let name = self.slice(argument.key.map_or(span, |key| key.span));
        let alone = match argument {
            Argument { key: None, value: [only] } => Some(only.kind),
            _ => None,
        };
        let message = if Shape::by_keyword(name).is_some() {
            format!("expected `(` after {}", quote(name))
        } else if argument.key.is_some() {
            format!(
                "{found} is outside any element; move it inside the parentheses that it belongs to"
            )
        } else if matches!(name, "|" | "." | "+") {
            format!("unexpected {found}; elements are separated by `,`")
        } else {
            let keywords = Shape::TOP_LEVEL.iter().map(|shape| shape.keyword());
            format!("expected an element, found {found}; an element is {}", one_of(keywords))
        };
        if !self.unclosed.is_empty() {
            return false;
        }
        if let Some(junk) = junk {
            self.junk(junk.span);
        } else if !self.is_lost || alone == Some(Kind::Word) && !spelling::is_value(name) {
            self.draft.misread(Diagnostic::new(Code::Syntax, span, message));
        }
        self.is_lost |= alone != Some(Kind::Junk);
        false
    }

    /// Reports text that the lexer has no token for.
    #[cold]
    pub fn junk(&mut self, span: Span) {
        let junk = self.slice(span);
        if self.junk_closer.take_if(|closer| *closer == junk).is_none() {
            self.junk_closer = spelling::closer_of(junk).or(self.junk_closer);
            self.draft.misread(Diagnostic::new(Code::Syntax, span, spelling::describe_junk(junk)));
        }
    }

    #[cold]
    fn stray_comma(&mut self, span: Span) -> Understood {
        let diagnostic =
            Diagnostic::new(Code::Syntax, span, "this `,` has nothing before it; remove it");
        self.draft.misread(diagnostic.with_fix("remove the `,`", [Edit::new(span, "")]));
        false
    }

    #[cold]
    fn missing_comma(&mut self, previous: Span, next: Span) {
        let message =
            format!("expected `,` between {} and {}", self.quote(previous), self.quote(next));
        let diagnostic = Diagnostic::new(Code::Syntax, next, message)
            .with_caption("a `,` is missing before this")
            .with_label(previous, "and after this")
            .with_fix("add the `,`", [Edit::new(Span::at(previous.end()), ",")]);
        self.draft.misread(diagnostic);
    }

    #[cold]
    fn stray_close(&mut self, span: Span) -> Understood {
        match self.unclosed.pop() {
            Some(Unclosed {
                shape: Some(outer), keyword, intruder: Some((inner, place)), ..
            }) => {
                let (inner, outer) = (inner.keyword(), outer.keyword());
                let message = format!("`{inner}` cannot be inside `{outer}`; move it out");
                let diagnostic = Diagnostic::new(Code::MisplacedElement, place, message)
                    .with_label(keyword, format!("the `{outer}` begins here"))
                    .with_note(
                        "only a `DescriptorTable` holds elements: \
                         `CBV`, `SRV`, `UAV` and `Sampler`",
                    );
                self.draft.misread(diagnostic);
            }
            Some(_) => {}
            None if self.is_lost => self.is_lost = false,
            None => {
                let message = "this `)` closes nothing; remove it, or an earlier one";
                self.draft.misread(Diagnostic::new(Code::Syntax, span, message));
            }
        }
        false
    }

    fn note_intruder(&mut self, call: &Call) {
        if let Some(outer) = self.unclosed.last_mut().filter(|outer| outer.intruder.is_none()) {
            outer.intruder = call.shape().map(|shape| (shape, call.keyword()));
        }
    }

    fn note_end(&mut self, call: &Call) {
        let last = call.tokens.iter().rev().find(|token| token.kind != Kind::Comma);
        if !call.is_closed
            && let Some(last) = last
        {
            let (shape, keyword) = (call.shape(), call.keyword());
            self.unclosed.push(Unclosed { shape, keyword, end: last.span.end(), intruder: None });
        }
    }

    fn report_unclosed(&mut self) {
        let mut unclosed = std::mem::take(&mut self.unclosed);
        // A range and its table that break off together are one mistake.
        unclosed.dedup_by_key(|call| call.end);
        for Unclosed { shape, keyword, end, .. } in unclosed {
            // In `CBV b0` the missing `(` has been reported, and its `)` goes with it.
            let was_opened = self.text[keyword.end()..].trim_ascii_start().starts_with(['(', '/']);
            if let Some(shape) = shape.filter(|_| was_opened && !self.draft.is_full()) {
                let message = format!("`{}(` is never closed; add a `)`", shape.keyword());
                let mut diagnostic =
                    Diagnostic::new(Code::Syntax, keyword, message).with_caption("opened here");
                if end > keyword.end() {
                    diagnostic = diagnostic.with_label(Span::at(end), "a `)` is due by here");
                }
                self.draft.misread(diagnostic);
            }
        }
    }
}
