//! All three of a shader's signatures, packed and ready to show.

use std::fmt;

use rootsig::Error;
use rootsig::diagnostic::{Code, Diagnostic, Setting, Span};
use rootsig::row;
use rootsig::text::table::align;
use rootsig::text::{count, printable, quote};
use serde::Serialize;

use super::codes::Interpolation;
use super::element::Element;
use super::interface::{Interface, Side};
use super::place::{Packed, Place, Strategy};
use crate::stage::Stage;

/// An interface under one strategy, beside what the other would give. It prints as grids of rows.
#[derive(Clone, Debug)]
pub struct Packing<'a> {
    stage: Stage,
    strategy: Strategy,
    /// In the order of [`Side::ALL`].
    sides: [PackedSide<'a>; 3],
}

#[derive(Clone, Debug)]
struct PackedSide<'a> {
    side: Side,
    elements: &'a [Element],
    packed: Packed,
    /// The rows that the other strategy would use, if it has room for all.
    rows_otherwise: Option<u32>,
}

impl Interface {
    /// Packs every signature. It fails on an element that cannot be where it is at all.
    pub fn pack_all(&self, strategy: Strategy) -> Result<Packing<'_>, Error> {
        let [input, output, patch_or_primitive] = Side::ALL.map(|side| {
            let packed = self.pack(side, strategy)?;
            let other = self.pack(side, strategy.other())?;
            let rows_otherwise =
                (!other.places.contains(&Place::NoRoom)).then_some(other.rows_used);
            Ok::<_, Error>(PackedSide { side, elements: self.side(side), packed, rows_otherwise })
        });
        Ok(Packing { stage: self.stage, strategy, sides: [input?, output?, patch_or_primitive?] })
    }
}

impl Packing<'_> {
    /// An error for each element that has no room.
    pub fn errors(&self) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for side in &self.sides {
            for element in side.elements_with(Place::NoRoom) {
                let label = quote(&element.label());
                let message =
                    format!("{label} does not fit in the `{}` signature", side.side.name());
                let mut error = Diagnostic::new(Code::Unpackable, Span::WHOLE, message);
                if side.rows_otherwise.is_some() {
                    error.message += "; there is room for all";
                    let other = self.strategy.other().name().to_owned();
                    error = error.with_remedy(Setting::Strategy, Some(other));
                }
                errors.push(error.with_note(limit(element)));
            }
        }
        errors
    }

    /// The JSON that `docs/packing.md` describes, without a line end.
    pub fn to_json(&self) -> String {
        let [input, output, patch_or_primitive] = self.sides.each_ref().map(SideObject::new);
        serde_json::to_string_pretty(&PackingObject { input, output, patch_or_primitive })
            .expect("every key is a string")
    }
}

/// The limit that an element without room has met.
fn limit(element: &Element) -> &'static str {
    match element.semantic.to_ascii_lowercase().as_str() {
        "sv_target" => "there are 8 render targets, and each takes one element",
        "sv_clipdistance" | "sv_culldistance" => {
            "clip and cull distances share two of a signature's 32 rows"
        }
        _ => "a signature has 32 rows",
    }
}

impl fmt::Display for Packing<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stage, strategy, .. } = self;
        let section = |side: &PackedSide| {
            let title = match side.side.noun(Some(*stage)) {
                "patch constant" => "patch constants",
                noun => noun,
            };
            let comparison = match side.rows_otherwise {
                Some(rows) => format!("would use {rows}"),
                None => "would not fit them all".to_owned(),
            };
            format!(
                "{stage} {title}: {} with {}; {} {comparison}\n{}",
                count(side.packed.rows_used, "row"),
                strategy.name(),
                strategy.other().name(),
                side.grid()
            )
        };
        let sections: Vec<String> =
            self.sides.iter().filter(|side| !side.elements.is_empty()).map(section).collect();
        match sections.is_empty() {
            true => writeln!(out, "the {stage} shader has no inputs or outputs to pack"),
            false => out.write_str(&sections.join("\n")),
        }
    }
}

impl PackedSide<'_> {
    fn placed(&self) -> impl Iterator<Item = (&Element, Place)> {
        self.elements.iter().zip(self.packed.places.iter().copied())
    }

    fn elements_with(&self, wanted: Place) -> impl Iterator<Item = &Element> {
        self.placed().filter(move |&(_, place)| place == wanted).map(|(element, _)| element)
    }

    /// Each stream's rows, and then the elements that are in none.
    fn grid(&self) -> String {
        let last_stream = self.elements.iter().map(|element| element.stream).max().unwrap_or(0);
        let mut rows = Vec::new();
        for stream in 0..=last_stream {
            let cells = self.cells(stream);
            if !cells.is_empty() {
                let corner =
                    if last_stream > 0 { format!("stream {stream}") } else { "row".to_owned() };
                rows.push(row![corner, "x", "y", "z", "w"]);
                rows.extend(cells);
            }
        }
        let mut out = align("  ", &rows);
        for (place, title) in [(Place::NoRegister, "no register"), (Place::NoRoom, "no room")] {
            let labels: Vec<String> = self.elements_with(place).map(Element::label).collect();
            if !labels.is_empty() {
                out += &format!("  {title}: {}\n", printable(&labels.join(", ")));
            }
        }
        out
    }

    /// One stream's rows: each one's number, and its components named by their elements.
    fn cells(&self, stream: u8) -> Vec<Vec<String>> {
        let mut cells: Vec<Vec<String>> = Vec::new();
        for (element, place) in self.placed().filter(|(element, _)| element.stream == stream) {
            let Some((first_row, col)) = place.start() else { continue };
            for offset in 0..element.rows {
                let row = usize::from(first_row) + offset as usize;
                cells.extend((cells.len()..=row).map(|number| row![number, ".", ".", ".", "."]));
                let label = match element.rows {
                    1 => element.label(),
                    _ => format!("{}{}", element.semantic, element.index.saturating_add(offset)),
                };
                cells[row][1 + usize::from(col)..][..element.cols.into()].fill(label);
            }
        }
        cells
    }
}

#[derive(Serialize)]
struct PackingObject<'a> {
    input: SideObject<'a>,
    output: SideObject<'a>,
    patch_or_primitive: SideObject<'a>,
}

#[derive(Serialize)]
struct SideObject<'a> {
    rows_used: u32,
    elements: Vec<ElementObject<'a>>,
}

#[derive(Serialize)]
struct ElementObject<'a> {
    semantic: &'a str,
    index: u32,
    rows: u32,
    cols: u8,
    #[serde(rename = "type")]
    type_name: String,
    interpolation: Option<Interpolation>,
    stream: u8,
    start_row: Option<u8>,
    start_col: Option<u8>,
}

impl<'a> SideObject<'a> {
    fn new(side: &'a PackedSide) -> Self {
        let object = |(element, place): (&'a Element, Place)| {
            let (start_row, start_col) = place.start().unzip();
            ElementObject {
                semantic: &element.semantic,
                index: element.index,
                rows: element.rows,
                cols: element.cols,
                type_name: element.type_name(),
                interpolation: element.interpolation,
                stream: element.stream,
                start_row,
                start_col,
            }
        };
        Self { rows_used: side.packed.rows_used, elements: side.placed().map(object).collect() }
    }
}
