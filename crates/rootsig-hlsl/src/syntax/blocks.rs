//! The functions, structs, buffers and namespaces of one file, for an outline.
//!
//! This reads the file alone, without preprocessing, so that every branch of an `#if` is reached.

use std::sync::Arc;

use rootsig::diagnostic::{Source, Span};
use rootsig::limits::MAX_NESTING;

use crate::source::file::File;
use crate::source::lexer::{Lexeme, TokenKind};
use crate::source::outline::SegmentKind;

/// A declaration that has a name and braces.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// What it declares.
    pub kind: BlockKind,
    /// Its name.
    pub name: String,
    /// Where that is.
    pub name_span: Span,
    /// From its first attribute to its `}`, or to the end of the file if it has none.
    pub span: Span,
}

/// What a block declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockKind {
    /// A function or a method.
    Function,
    /// A struct, a class or an interface.
    Struct,
    /// A `cbuffer` or a `tbuffer`.
    Buffer,
    /// An enum.
    Enum,
    /// A namespace.
    Namespace,
}

impl BlockKind {
    fn declared_by(keyword: &str) -> Option<Self> {
        match keyword {
            "struct" | "class" | "interface" => Some(Self::Struct),
            "cbuffer" | "tbuffer" => Some(Self::Buffer),
            "enum" => Some(Self::Enum),
            "namespace" => Some(Self::Namespace),
            _ => None,
        }
    }
}

/// A file's blocks in the order in which they begin, but for any inside a function.
///
/// ```
/// let source = rootsig::diagnostic::Source::new("a.hlsl", "struct S { void f() { if (1) {} } };");
/// let names: Vec<String> = rootsig_hlsl::blocks(&source).into_iter().map(|it| it.name).collect();
/// assert_eq!(names, ["S", "f"]);
/// ```
pub fn blocks(source: &Arc<Source>) -> Vec<Block> {
    let file = File::new(Arc::clone(source));
    let mut outliner =
        Outliner { file: &file, blocks: Vec::new(), open: Vec::new(), head: Vec::new() };
    // The braces that were open at each `#if` that has not ended.
    let mut depths = Vec::new();
    let mut index = 0;
    while let Some(segment) = file.segments.get(index) {
        index += 1;
        match segment.kind {
            SegmentKind::Text => file.lexemes(segment).iter().for_each(|&it| outliner.take(it)),
            SegmentKind::If(_) => depths.push(outliner.open.len()),
            // Where one branch opens or closes a brace, the next does the same again.
            SegmentKind::Elif(_) | SegmentKind::Else
                if depths.last() != Some(&outliner.open.len()) =>
            {
                index = index.max(segment.branch_end);
            }
            SegmentKind::Endif => drop(depths.pop()),
            _ => {}
        }
    }
    outliner.blocks
}

struct Outliner<'a> {
    file: &'a File,
    blocks: Vec<Block>,
    /// For each brace that is open, the index of its block if it has one.
    open: Vec<Option<usize>>,
    /// The tokens since the last `;` or brace.
    head: Vec<Lexeme>,
}

impl Outliner<'_> {
    fn take(&mut self, token: Lexeme) {
        match self.file.slice(token.span) {
            "{" => self.open_block(),
            "}" => self.close_block(token.span),
            ";" => {}
            _ => return self.head.push(token),
        }
        self.head.clear();
    }

    fn open_block(&mut self) {
        let can_declare = match self.open.last() {
            None => true,
            Some(outer) => outer.is_some_and(|it| self.blocks[it].kind != BlockKind::Function),
        };
        let block = self.declared().filter(|_| can_declare && self.open.len() < MAX_NESTING);
        self.open.push(block.is_some().then_some(self.blocks.len()));
        self.blocks.extend(block);
    }

    fn close_block(&mut self, brace: Span) {
        if let Some(index) = self.open.pop().flatten() {
            let block = &mut self.blocks[index];
            block.span = block.span.to(self.file.saved_span(brace));
        }
    }

    /// What the head declares: the last name in it that follows a keyword or has parameters.
    fn declared(&self) -> Option<Block> {
        let word = |index: usize| self.head.get(index).map_or("", |it| self.file.slice(it.span));
        let mut found = None;
        let mut depth = 0_usize;
        for (index, token) in self.head.iter().enumerate() {
            let keyword = BlockKind::declared_by(word(index.wrapping_sub(1)));
            match word(index) {
                "(" | "[" => depth += 1,
                ")" | "]" => depth = depth.saturating_sub(1),
                _ if depth > 0 => {}
                // An initializer, unless more is declared after a template's default.
                "=" => found = None,
                ":" if found.is_some() => break,
                "operator" => return self.block(BlockKind::Function, token),
                _ if token.kind != TokenKind::Name => {}
                _ if word(index + 1) == "(" => found = Some((BlockKind::Function, token)),
                _ => found = keyword.map(|kind| (kind, token)).or(found),
            }
        }
        found.and_then(|(kind, name)| self.block(kind, name))
    }

    fn block(&self, kind: BlockKind, name: &Lexeme) -> Option<Block> {
        let start = self.file.saved_span(self.head.first()?.span).start();
        Some(Block {
            kind,
            name: self.file.slice(name.span).to_owned(),
            name_span: self.file.saved_span(name.span),
            span: (start..self.file.source.text().len()).into(),
        })
    }
}
