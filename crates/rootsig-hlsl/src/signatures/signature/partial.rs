//! The mistakes in a text with gaps that are mistakes whatever the gaps stand for.
//!
//! A gap in the place of a value is left in, as a word that the compiler cannot read and so draws
//! nothing from. Any other may hold parentheses, so it cuts the text into stretches. In
//!
//! ```text
//! CBV(b0), DescriptorTable(SRV(t0), ____ UAV(u0), ____ , StaticSampler(s0, space = ____)
//! ```
//!
//! `CBV` and `StaticSampler` are sure to be outside any table, and are compiled together. The table
//! is cut short, so only its spelling is checked. `UAV` has to be wrong both in a table and outside.

use std::ops::Range;

use rootsig::Options;
use rootsig::diagnostic::{Code, Diagnostic, Span};
use rootsig::limits::MAX_DIAGNOSTICS;
use rootsig::sort::StableSort;

use crate::signatures::declaration::Gap;
use crate::signatures::elements::{
    TABLE_OPENING, begins_outside_tables, diagnose, ends_keyword, is_misspelling, is_register,
    is_word_character,
};

pub(super) fn sure_mistakes(text: &str, gaps: &[Gap], options: &Options) -> Vec<Diagnostic> {
    let mut masked = text.to_owned();
    for gap in gaps {
        masked.replace_range(gap.span.range(), &"_".repeat(gap.span.range().len()));
    }
    let checker = Checker { text: &masked, gaps, options };
    let mut mistakes = Vec::new();
    // The elements that are outside any table, each at its own offset.
    let mut outside = String::new();
    for stretch in checker.stretches() {
        let elements = Elements::of(&masked, stretch);
        if let Some(range) = elements.outside {
            let separator = if outside.is_empty() { "" } else { "," };
            let blanks = " ".repeat(range.start - outside.len() - separator.len());
            outside.extend([separator, &blanks, &masked[range]]);
        }
        if mistakes.len() < MAX_DIAGNOSTICS {
            for range in elements.unplaced {
                mistakes.extend(checker.anywhere(range, 0));
            }
            mistakes.extend(elements.cut.into_iter().flat_map(|cut| checker.spelling(cut)));
        }
    }
    mistakes.extend(diagnose(&outside, options));
    mistakes.retain(|mistake| checker.is_sure(mistake));
    mistakes.stable_sort_by_key(|mistake| mistake.place);
    mistakes
}

/// Text between two gaps that may hold parentheses.
struct Stretch {
    range: Range<usize>,
    is_first: bool,
    is_last: bool,
}

/// A stretch's elements, by what is known of them.
#[derive(Default)]
struct Elements {
    /// Those that are sure to be outside any table.
    outside: Option<Range<usize>>,
    /// Runs of those that may be in one.
    unplaced: Vec<Range<usize>>,
    cut: Option<Cut>,
}

/// An element that a gap cuts short, up to the end of its last whole argument.
struct Cut {
    range: Range<usize>,
    open_parentheses: usize,
    is_outside: bool,
}

impl Elements {
    fn of(text: &str, stretch: Stretch) -> Self {
        let mut elements = Self::default();
        let mut is_outside = stretch.is_first || stretch.is_last;
        let mut run: Option<Range<usize>> = None;
        let mut element = 0..0;
        let mut depth = 0;
        // An element whose keyword is in a gap could be anything.
        let has_keyword =
            |element: &Range<usize>| text[element.clone()].starts_with(is_word_character);
        for (offset, mark) in text[stretch.range.clone()].match_indices(['(', ')', ',']) {
            let offset = stretch.range.start + offset;
            match (mark, depth) {
                ("(", 0) => {
                    let before = text[stretch.range.start..offset].trim_ascii_end();
                    let keyword = before.trim_end_matches(is_word_character).len();
                    element = stretch.range.start + keyword..offset + 1;
                    is_outside |= begins_outside_tables(&text[element.clone()]);
                    depth = 1;
                }
                ("(", _) => {
                    element.end = offset + 1;
                    depth += 1;
                }
                // It closes something that began in a gap.
                (")", 0) if !stretch.is_first => {
                    elements.unplaced.extend(run.take());
                    is_outside = stretch.is_last;
                }
                (_, 0) => {}
                (",", _) => element.end = offset,
                _ => {
                    element.end = offset + 1;
                    depth -= 1;
                    if depth == 0 && has_keyword(&element) {
                        run = Some(run.map_or(element.start, |run| run.start)..element.end);
                    }
                }
            }
        }
        let is_open = depth > 0 && has_keyword(&element);
        if is_open && stretch.is_last {
            // Nothing follows that could close it.
            run = Some(run.map_or(element.start, |run| run.start)..stretch.range.end);
        } else if is_open {
            elements.cut = Some(Cut { range: element, open_parentheses: depth, is_outside });
        }
        if stretch.is_first && stretch.is_last {
            elements.outside = Some(stretch.range);
        } else if is_outside {
            elements.outside = run;
        } else {
            elements.unplaced.extend(run);
        }
        elements
    }
}

struct Checker<'a> {
    text: &'a str,
    gaps: &'a [Gap],
    options: &'a Options,
}

impl Checker<'_> {
    fn stretches(&self) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        let mut start = 0;
        // If not, some gap holds a parenthesis, and it could be any.
        let is_balanced = self.text.matches('(').count() == self.text.matches(')').count();
        for gap in self.gaps.iter().filter(|gap| !is_balanced || !self.is_value(gap.span)) {
            let is_first = stretches.is_empty();
            stretches.push(Stretch { range: start..gap.span.start(), is_first, is_last: false });
            start = gap.span.end();
        }
        let is_first = stretches.is_empty();
        stretches.push(Stretch { range: start..self.text.len(), is_first, is_last: true });
        stretches
    }

    /// Whether a gap stands just where a value, or a register's number, is due.
    fn is_value(&self, gap: Span) -> bool {
        let before = self.text[..gap.start()].trim_ascii_end();
        let after = self.text[gap.end()..].trim_ascii_start();
        let word = &before[before.trim_end_matches(is_word_character).len()..];
        let follows_letter = word.len() == 1 && is_register(word);
        after.starts_with([',', ')', '|']) && (before.ends_with(['=', '|']) || follows_letter)
    }

    /// The mistakes in a range of the text, between `opening` and enough `)` to close it all.
    fn within(&self, opening: &str, range: Range<usize>, open: usize) -> Vec<Diagnostic> {
        let closing = ")".repeat(open + opening.matches('(').count());
        let text = [opening, &self.text[range.clone()], &closing].concat();
        let own = opening.len()..opening.len() + range.len();
        let is_own = |span: Span| own.start <= span.start() && span.end() <= own.end;
        let moved = |span: Span| {
            let offset = |it: usize| it.clamp(own.start, own.end) - own.start + range.start;
            Span::from(offset(span.start())..offset(span.end()))
        };
        let mistakes = diagnose(&text, self.options).into_iter().filter(|it| is_own(it.place));
        mistakes.map(|it| it.map(moved, |span| is_own(span).then(|| moved(span)))).collect()
    }

    /// The mistakes that elements have both in a table and outside one.
    fn anywhere(&self, range: Range<usize>, open: usize) -> Vec<Diagnostic> {
        let mut mistakes = self.within("", range.clone(), open);
        if !mistakes.is_empty() {
            let in_table = self.within(TABLE_OPENING, range, open);
            mistakes.retain(|it| {
                in_table.iter().any(|other| other.code == it.code && other.place == it.place)
            });
        }
        mistakes
    }

    /// The mistakes that no more arguments could fix.
    fn spelling(&self, cut: Cut) -> Vec<Diagnostic> {
        let mut mistakes = match cut.is_outside {
            true => self.within("", cut.range, cut.open_parentheses),
            false => self.anywhere(cut.range, cut.open_parentheses),
        };
        mistakes.retain(|it| is_misspelling(it.code) || it.code == Code::DuplicateArgument);
        mistakes
    }

    fn is_sure(&self, mistake: &Diagnostic) -> bool {
        let place = mistake.place;
        let next = self.gaps.partition_point(|gap| gap.span.end() <= place.start());
        let has_gap = self.gaps.get(next).is_some_and(|gap| gap.span.start() < place.end());
        match mistake.code {
            // These add up all of the parameters, and hang on the root flags.
            Code::RootCost | Code::LocalSize => false,
            // It is found only if all that it depends on could be read.
            Code::Overlap => true,
            // A gap may hold the rest of the keyword.
            Code::UnknownElement if next > 0 && ends_keyword(&self.text[place.range()]) => false,
            _ => !has_gap,
        }
    }
}
