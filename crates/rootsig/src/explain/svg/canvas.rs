//! SVG's shapes and text, on a page that grows to hold them.

use std::fmt;
use std::ops::Range;

use crate::model::{ResourceKind, RootElement};
use crate::text::printable;

pub(super) const MARGIN: f64 = 16.0;
/// The width between the margins, unless some text needs more. It is the least at which one of the
/// 64 DWORDs has room for two digits, so that the picture fits beside an editor.
pub(super) const WIDTH: f64 = 704.0;

/// Drawing goes from top to bottom. Each height is given as a distance below `top`.
#[derive(Clone, Debug, Default)]
pub(super) struct Canvas {
    pub top: f64,
    right: f64,
    shapes: String,
}

#[derive(Clone, Copy)]
pub(super) enum Font {
    Title,
    Plain,
    Name,
    Note,
    Index,
    TableIndex,
}

impl Font {
    /// The font has a fixed pitch, so that text can be measured without it.
    pub fn width(self, text: &str) -> f64 {
        const PITCH: f64 = 0.61;
        let columns: f64 = text.chars().map(|c| if c < '\u{2e80}' { 1.0 } else { 2.0 }).sum();
        columns * PITCH * self.size()
    }

    fn size(self) -> f64 {
        match self {
            Self::Title => 14.0,
            Self::Plain | Self::Name => 12.0,
            Self::Note => 10.0,
            Self::Index | Self::TableIndex => 9.0,
        }
    }

    fn class(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Plain => "plain",
            Self::Name => "name",
            Self::Note => "note",
            Self::Index => "index",
            Self::TableIndex => "table-index",
        }
    }
}

/// The class in `style.css` that an element is filled with.
pub(super) fn fill(element: &RootElement) -> &'static str {
    match (element, element.registers().map(|it| it.kind)) {
        (RootElement::RootConstants(_), _) => "constants",
        (_, Some(ResourceKind::Cbv)) => "cbv",
        (_, Some(ResourceKind::Srv)) => "srv",
        (_, Some(ResourceKind::Uav)) => "uav",
        (_, Some(ResourceKind::Sampler)) => "sampler",
        (_, None) => "table",
    }
}

impl Canvas {
    /// Writes a line with its middle at `y`, and returns where the next word would begin.
    pub fn text(&mut self, font: Font, x: f64, y: f64, text: &str) -> f64 {
        self.right = self.right.max(x + font.width(text));
        self.anchored(font, "start", x, y, text);
        x + font.width(text) + font.width(" ")
    }

    pub fn centred(&mut self, font: Font, x: f64, y: f64, text: &str) {
        self.anchored(font, "middle", x, y, text);
    }

    fn anchored(&mut self, font: Font, anchor: &str, x: f64, y: f64, text: &str) {
        let (x, baseline) = (Pixels(x), Pixels(self.top + y + 0.35 * font.size()));
        self.shapes += &format!(
            "<text class=\"{}\" x=\"{x}\" y=\"{baseline}\" text-anchor=\"{anchor}\">{}</text>\n",
            font.class(),
            escaped(text)
        );
    }

    pub fn rectangle(&mut self, class: &str, x: Range<f64>, y: Range<f64>) {
        let corners = [(x.start, y.start), (x.end, y.start), (x.end, y.end), (x.start, y.end)];
        self.polygon(class, &corners);
    }

    pub fn polygon(&mut self, class: &str, corners: &[(f64, f64)]) {
        self.shape("polygon", class, corners);
    }

    pub fn line(&mut self, class: &str, points: &[(f64, f64)]) {
        self.shape("polyline", class, points);
    }

    /// Upright lines as one shape, which a browser draws far sooner than many.
    pub fn comb(&mut self, class: &str, teeth: impl Iterator<Item = f64>, y: Range<f64>) {
        let [top, bottom] = [y.start, y.end].map(|y| Pixels(self.top + y));
        let path: String = teeth.map(|x| format!("M{},{top}V{bottom}", Pixels(x))).collect();
        if !path.is_empty() {
            self.shapes += &format!("<path class=\"{class}\" d=\"{path}\"/>\n");
        }
    }

    fn shape(&mut self, tag: &str, class: &str, points: &[(f64, f64)]) {
        let points: Vec<String> = points
            .iter()
            .map(|&(x, y)| format!("{},{}", Pixels(x), Pixels(self.top + y)))
            .collect();
        self.shapes += &format!("<{tag} class=\"{class}\" points=\"{}\"/>\n", points.join(" "));
    }

    pub fn circle(&mut self, class: &str, x: f64, y: f64, radius: f64) {
        let (x, y) = (Pixels(x), Pixels(self.top + y));
        self.shapes +=
            &format!("<circle class=\"{class}\" cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"/>\n");
    }

    /// Draws shapes that show `tip` under the pointer, and give it to a screen reader.
    pub fn group(&mut self, tip: &str, draw: impl FnOnce(&mut Self)) {
        self.shapes += &format!("<g><title>{}</title>\n", escaped(tip));
        draw(self);
        self.shapes += "</g>\n";
    }

    pub fn document(&self) -> String {
        let width = (self.right.max(MARGIN + WIDTH) + MARGIN).ceil();
        let height = (self.top + MARGIN).ceil();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<style>
{}</style>
<pattern id="hatching" width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path class="line" d="M1 0v5"/></pattern>
<rect class="paper" width="100%" height="100%"/>
{}</svg>
"#,
            include_str!("style.css"),
            self.shapes
        )
    }
}

/// A coordinate, to a tenth and without `.0`. Integers print sooner than floats.
struct Pixels(f64);

impl fmt::Display for Pixels {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0.0 { "-" } else { "" };
        let tenths = (self.0.abs() * 10.0).round() as u64;
        match (tenths / 10, tenths % 10) {
            (whole, 0) => write!(formatter, "{sign}{whole}"),
            (whole, tenth) => write!(formatter, "{sign}{whole}.{tenth}"),
        }
    }
}

/// The result is ASCII, which survives a shell that guesses at the encoding.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in printable(text).chars() {
        match character {
            // XML has no way to write these two.
            '\u{fffe}' | '\u{ffff}' => escaped += "&#xfffd;",
            '&' | '<' | '>' | '\u{80}'.. => escaped += &format!("&#x{:x};", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    escaped
}
