//! Commas, parentheses and marks that are missing or astray, and characters that have no use.

use super::guess::Guess;
use super::lowering::{Lowering, Understood};
use super::recovery::StrayClose;
use super::token::{Token, TokenKind};
use super::tree::{Call, Items, TreeNode};
use crate::diagnostic::{Code, Diagnostic, Edit, Span};

impl<'t> Lowering<'t, '_> {
    /// Lowers each item of a list, and checks the commas.
    #[inline]
    pub(super) fn list(
        &mut self,
        mut items: Items<'t>,
        mut lower: impl FnMut(&mut Self, &TreeNode<'t>) -> Understood,
    ) {
        // The item before, if it was understood and has no comma.
        let mut lacks_comma: Option<Span> = None;
        while let Some(item) = items.next() {
            let understood = match &item.node {
                TreeNode::Stray(token) if token.kind == TokenKind::Comma => self.stray_comma(token),
                node => lower(self, node),
            };
            if let Some(previous) = lacks_comma.take()
                && understood
            {
                self.missing_comma(previous, item.node.span());
            }
            if items.is_empty() || self.draft.is_full() {
                return;
            }
            if item.comma.is_none() && understood && !item.node.is_unclosed() {
                lacks_comma = Some(item.node.span());
            }
        }
    }

    #[cold]
    fn stray_comma(&mut self, comma: &Token) -> Understood {
        let span = comma.span();
        // At the start of a list, it more likely shows that something is missing.
        let is_doubled = self.text[..span.start()].trim_ascii_end().ends_with(',');
        let removal = Guess::certain([Edit::new(span, "")]).certain_if(is_doubled);
        let advice = if is_doubled { "remove it" } else { "add what is missing, or remove it" };
        let message = format!("this `,` has nothing before it; {advice}");
        let diagnostic = Diagnostic::new(Code::Syntax, span, message);
        self.draft.misread(diagnostic.with_edits("remove the `,`", removal));
        false
    }

    #[cold]
    fn missing_comma(&mut self, previous: Span, next: Span) {
        let message =
            format!("expected `,` between {} and {}", self.quote(previous), self.quote(next));
        let diagnostic = Diagnostic::new(Code::Syntax, next, message)
            .with_caption("the next item")
            .with_label(previous, "needs a `,` after it")
            .with_fix("add the `,`", [Edit::new(Span::at(previous.end()), ",")]);
        self.draft.misread(diagnostic);
    }

    /// `CBV b0)`
    #[cold]
    pub(super) fn missing_open(&mut self, call: &Call) {
        let keyword = call.keyword().span();
        let blanks = usize::from(self.text[keyword.end()..].starts_with(' '));
        let edit = Edit::new((keyword.end()..keyword.end() + blanks).into(), "(");
        let message = format!("expected `(` after {}", self.quote(keyword));
        let diagnostic = Diagnostic::new(Code::Syntax, keyword, message)
            .with_edits("add `(`", Guess::certain([edit]).certain_if(call.is_closed));
        self.draft.misread(diagnostic);
    }

    /// `space 1`
    #[cold]
    pub(super) fn missing_equals(&mut self, key: Span) {
        let message = format!("expected `=` after {}", self.quote(key));
        let diagnostic = Diagnostic::new(Code::Syntax, key, message)
            .with_fix("add `=`", [Edit::new(Span::at(key.end()), " =")]);
        self.draft.misread(diagnostic);
    }

    #[cold]
    pub(super) fn stray_close(&mut self, span: Span) -> Understood {
        match self.recovery.stray_close() {
            StrayClose::Encloses { outer, inner } => self.misplaced(&outer, &inner),
            StrayClose::Echo => {}
            StrayClose::Surplus => {
                let message = "this `)` closes nothing; remove it, or an earlier one";
                self.report_outsider(span, message);
            }
        }
        false
    }

    /// Reports something that stands outside any element.
    pub(super) fn report_outsider(&mut self, span: Span, message: impl Into<String>) {
        let diagnostic = Diagnostic::new(Code::Syntax, span, message);
        self.draft.misread(match self.recovery.early_close_before(span) {
            Some(close) => diagnostic.with_label(close, "this `)` ends the table"),
            None => diagnostic,
        });
    }

    fn misplaced(&mut self, outer: &Call, inner: &Call) {
        // A keyword that is not known has been reported, and may mean anything.
        let Some(outer_shape) = self.sure_shape(outer) else { return };
        let Some(inner_shape) = self.sure_shape(inner) else { return };
        let outer_keyword = outer_shape.keyword();
        let message =
            format!("`{}` cannot be inside `{outer_keyword}`; move it out", inner_shape.keyword());
        let diagnostic = Diagnostic::new(Code::MisplacedElement, inner.keyword().span(), message)
            .with_label(outer.keyword().span(), format!("the `{outer_keyword}` begins here"))
            .with_note(
                "only a `DescriptorTable` holds elements: `CBV`, `SRV`, `UAV` and `Sampler`",
            );
        self.draft.misread(diagnostic);
    }

    /// Reports text that the lexer has no token for.
    #[cold]
    pub(super) fn junk(&mut self, span: Span) {
        let junk = self.slice(span);
        if self.recovery.met_junk(junk) {
            self.draft.misread(Diagnostic::new(Code::Syntax, span, describe_junk(junk)));
        }
    }
}

fn describe_junk(text: &str) -> String {
    match text.chars().next().unwrap_or_default() {
        _ if text.starts_with("/*") => "this `/*` comment is never closed; add `*/`".to_owned(),
        '"' => "unexpected `\"`; the text of a signature has no quotes of its own".to_owned(),
        ';' => "unexpected `;`; remove it, or write `,` to separate".to_owned(),
        open @ ('[' | '{' | '<') => {
            format!("unexpected `{open}`; the only brackets are `(` and `)`")
        }
        ':' => "unexpected `:`; an argument is written `name = value`".to_owned(),
        '\u{fffd}' => {
            "unexpected bytes that are not UTF-8; outside comments a signature is ASCII".to_owned()
        }
        junk if junk.is_ascii_graphic() => {
            format!("unexpected `{junk}`, which the language does not use; remove it")
        }
        junk => format!(
            "unexpected `{junk}` (U+{:04X}); outside comments a signature is printable ASCII",
            u32::from(junk)
        ),
    }
}
