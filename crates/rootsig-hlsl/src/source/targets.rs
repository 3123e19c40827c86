//! The versions that `// rootsig: target` comments give to a file's signatures.

use rootsig::directive::{Comment, Directive};
use rootsig::{Resemblance, Version};

use super::lexer::{TokenKind, lex};
use super::outline::{Segment, SegmentKind};

/// Each offset at which the version changes, in order.
pub(crate) struct Targets(Vec<(usize, Option<Version>)>);

impl Targets {
    /// A comment on a signature's macro is for that alone, so that decompiled macros can be appended
    /// to one header. Any other holds until the next.
    pub fn new(text: &str, segments: &[Segment], comments: &[Comment]) -> Self {
        let mut changes = Vec::new();
        let mut standing = None;
        for comment in comments {
            let Directive::Target(version) = comment.directive else { continue };
            changes.truncate(changes.partition_point(|&(at, _)| at < comment.subject));
            changes.push((comment.subject, Some(version)));
            match signature_macro_at(text, segments, comment.subject) {
                Some(definition) => changes.push((definition.body.end(), standing)),
                None => standing = Some(version),
            }
        }
        Self(changes)
    }

    pub fn at(&self, offset: usize) -> Option<Version> {
        self.0[..self.0.partition_point(|&(at, _)| at <= offset)].last()?.1
    }
}

/// The `#define` that the first token from `offset` on is in, if it begins as a signature does.
fn signature_macro_at<'a>(
    text: &str,
    segments: &'a [Segment],
    offset: usize,
) -> Option<&'a Segment> {
    let lexemes = |it: &'a Segment| it.lexemes.get_or_init(|| lex(text, it.body).collect());
    let has_code = |it: &&'a Segment| {
        it.kind != SegmentKind::Text || lexemes(it).last().is_some_and(|it| it.span.end() > offset)
    };
    let first = segments.partition_point(|it| it.body.end() <= offset);
    let segment = segments[first..].iter().find(has_code)?;
    let literal = lexemes(segment).get(1).filter(|it| it.kind == TokenKind::String)?;
    let is_signature =
        rootsig::resembles(&text[literal.span.range()][1..]) == Resemblance::Signature;
    (segment.kind == SegmentKind::Define && is_signature).then_some(segment)
}
