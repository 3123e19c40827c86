//! The preprocessor's tokens, with their brackets paired.

use rootsig_shader::MatrixOrder;

use crate::ast::Spot;
use crate::preprocess::{Replay, Token, Tokens};
use crate::source::cost;
use crate::source::lexer::TokenKind;
use crate::source::map::FileSpan;

/// A longer text may well exceed a limit before it ends.
const MOST_RESERVED: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub kind: TokenKind,
    pub spot: Spot,
    /// For an opening bracket, how many words on its partner is. 0 if it has none.
    pub reach: u32,
    pub position: Position,
    pub is_sure: bool,
    pub pack_matrix: Option<MatrixOrder>,
}

/// Where a word is in its line, which tells where to go on after unfinished code.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    AtMargin,
    Indented,
    Later,
}

impl Word<'_> {
    pub fn is_name(&self) -> bool {
        self.kind == TokenKind::Name
    }
}

/// The words of one fragment.
pub(crate) struct Words<'a> {
    pub(super) all: Vec<Word<'a>>,
    /// The file that the fragment begins in.
    pub file: u32,
    /// The indices of the brackets that are open, but for the braces of namespaces.
    open: Vec<usize>,
    /// The uses of macros that a profile or a missing header could change.
    pub(super) doubtful_macros: Vec<Spot>,
}

impl<'a> Words<'a> {
    pub fn new(file: u32) -> Self {
        Self { all: Vec::new(), file, open: Vec::new(), doubtful_macros: Vec::new() }
    }

    /// Takes all the tokens that the preprocessor has.
    pub fn read(&mut self, replay: &mut Replay<'a>) {
        let earlier = replay.expander.source_map.expansions.len();
        self.all.reserve(replay.size_hint().min(MOST_RESERVED));
        while let Some(token) = replay.next() {
            replay.expander.charge(cost::PARSED_TOKEN, token.place);
            let word = self.word(replay, &token);
            if word.text == ">>" {
                // It may close two templates.
                self.all.extend([Word { text: ">", ..word }; 2]);
            } else {
                self.pair(word.text);
                self.all.push(word);
            }
            if let [.., Word { text: "_Pragma", .. }, Word { reach: 2, .. }, text, _] = self.all[..]
            {
                replay.obey_pragma(text.text);
                self.all.truncate(self.all.len() - 4);
            }
        }
        // These may have come to no words at all.
        let source_map = &replay.expander.source_map;
        for it in source_map.expansions[earlier..].iter().filter(|it| it.branch.doubt.is_some()) {
            self.doubtful_macros.push(self.spot(source_map.expansion(it.outermost).site));
        }
        self.doubtful_macros.dedup();
    }

    fn spot(&self, place: FileSpan) -> Spot {
        Spot { file: Some(place.file).filter(|&it| it != self.file), span: place.span }
    }

    /// Whether they end where a declaration could begin.
    pub fn is_complete(&self) -> bool {
        self.open.is_empty() && self.all.last().is_none_or(|it| matches!(it.text, ";" | "{" | "}"))
    }

    fn word(&self, replay: &Replay, token: &Token<'a>) -> Word<'a> {
        let source_map = &replay.expander.source_map;
        let outermost = token.expansion.map(|id| source_map.expansion(id).outermost);
        let place = outermost.map_or(token.place, |id| source_map.expansion(id).site);
        let spot = self.spot(place);
        let position = match self.all.last() {
            Some(last) if last.spot == spot => Position::Later,
            _ => position(&source_map.file(place).text().as_bytes()[..place.span.start()]),
        };
        Word {
            text: token.text,
            kind: token.kind,
            spot,
            reach: 0,
            position,
            is_sure: replay.is_sure(token),
            pack_matrix: replay.pack_matrix,
        }
    }

    /// Notes a bracket that is about to be added.
    fn pair(&mut self, text: &str) {
        let index = self.all.len();
        let opener = match text {
            "{" if self.follows_namespace() => return,
            "(" | "[" | "{" => return self.open.push(index),
            ")" => "(",
            "]" => "[",
            "}" => {
                // A brace also ends whatever was left open inside it.
                while self.open.pop_if(|&mut at| self.all[at].text != "{").is_some() {}
                "{"
            }
            _ => return,
        };
        if let Some(at) = self.open.pop_if(|&mut at| self.all[at].text == opener) {
            self.all[at].reach = (index - at) as u32;
        }
    }

    fn follows_namespace(&self) -> bool {
        let mut head = self.all.iter().rev().take_while(|it| it.is_name() || it.text == "::");
        self.open.is_empty() && head.any(|word| word.text == "namespace")
    }
}

/// The position of what comes after this text.
fn position(before: &[u8]) -> Position {
    const DEEPEST_INDENT: usize = 64;
    let near = before.iter().rev().take(DEEPEST_INDENT);
    let indent = near.take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    match before[..before.len() - indent].last() {
        None | Some(b'\n' | b'\r') if indent == 0 => Position::AtMargin,
        None | Some(b'\n' | b'\r') => Position::Indented,
        Some(_) => Position::Later,
    }
}
