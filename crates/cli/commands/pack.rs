//! `rootsig pack`

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use rootsig::Error;
use rootsig::container::Container;
use rootsig::diagnostic::{Code, Diagnostic, Span};
use rootsig_dxil::Stage;
use rootsig_dxil::pack::{Element, Interface, Packed, Place, Side, Strategy};
use rootsig_text::row;
use rootsig_text::table::align;
use rootsig_text::{count, printable, quote};
use serde_json::{Value, json};

use super::Run;
use crate::arguments::Format;
use crate::binary::Binary;
use crate::console::Console;
use crate::{Failure, Outcome};

#[derive(Args)]
#[command(after_help = r#"Examples:
  rootsig pack vs.dxil --strategy optimized
  echo '{"stage": "vertex", "output": [{"semantic": "UV", "cols": 2}]}' | rootsig pack -"#)]
pub struct Pack {
    /// A compiled shader, or a JSON list of elements
    input: PathBuf,

    /// How to choose places
    #[arg(long, default_value = "prefix-stable")]
    strategy: StrategyName,

    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum StrategyName {
    /// In declared order, so that appending an element moves no other
    PrefixStable,
    /// Largest first, for fewer rows
    Optimized,
}

impl Run for Pack {
    fn run(self, console: &mut Console) -> Outcome {
        let binary = Binary::read(console, &self.input)?;
        let interface = match binary.is_container() {
            true => binary.parse(console, |bytes| Interface::of(&Container::parse(bytes)?))?,
            false => binary.parse_text(console, read_json)?,
        };
        let mut strategies =
            [(Strategy::PrefixStable, "prefix-stable"), (Strategy::Optimized, "optimized")];
        strategies.rotate_left(usize::from(self.strategy == StrategyName::Optimized));
        let [(strategy, name), (other, other_name)] = strategies;

        let (mut sections, mut document, mut misfits) = (Vec::new(), json!({}), Vec::new());
        for side in Side::ALL {
            let elements = interface.side(side);
            let packed = binary.parse(console, |_| interface.pack(side, strategy))?;
            let alternative = binary.parse(console, |_| interface.pack(side, other))?;
            let objects = elements
                .iter()
                .zip(&packed.places)
                .map(|(element, place)| element_json(element, *place));
            document[side.name()] =
                json!({"rows_used": packed.rows_used, "elements": objects.collect::<Value>()});
            let helps = !alternative.places.contains(&Place::NoRoom);
            if !elements.is_empty() {
                let rows = count(packed.rows_used, "row");
                let comparison = if helps {
                    format!("would use {}", alternative.rows_used)
                } else {
                    "would not fit them all".to_owned()
                };
                sections.push(format!(
                    "{} {}: {rows} with {name}; {other_name} {comparison}\n{}",
                    interface.stage,
                    title(interface.stage, side),
                    grid(elements, &packed)
                ));
            }
            for element in placed(elements, &packed, Place::NoRoom) {
                let advice = if helps {
                    format!("; `--strategy {other_name}` has room for all")
                } else {
                    String::new()
                };
                let message = format!(
                    "{} does not fit in the `{}` signature{advice}",
                    quote(&element.label()),
                    side.name()
                );
                misfits.push(
                    Diagnostic::new(Code::Unpackable, binary.source.whole(), message)
                        .with_note(limit(element)),
                );
            }
        }
        console.print(match self.format {
            Format::Json => format!("{document:#}\n"),
            Format::Text if sections.is_empty() => {
                format!("the {} shader has no inputs or outputs to pack\n", interface.stage)
            }
            Format::Text => sections.join("\n"),
        })?;
        console.report_all(&misfits);
        if misfits.is_empty() { Ok(()) } else { Err(Failure::Reported) }
    }
}

fn read_json(text: &str) -> Result<Interface, Error> {
    if !text.trim_start().starts_with(['{', '[']) {
        let message = "this is neither a compiled shader nor JSON, which begins with `{` or `[`";
        return Err(Diagnostic::new(Code::Malformed, Span::WHOLE, message).into());
    }
    Interface::from_json(text)
}

fn title(stage: Stage, side: Side) -> &'static str {
    match side {
        Side::PatchOrPrimitive if stage == Stage::MESH => "primitive output",
        Side::PatchOrPrimitive => "patch constants",
        _ => side.name(),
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

fn placed<'a>(
    elements: &'a [Element],
    packed: &'a Packed,
    wanted: Place,
) -> impl Iterator<Item = &'a Element> {
    elements
        .iter()
        .zip(&packed.places)
        .filter(move |&(_, &place)| place == wanted)
        .map(|(element, _)| element)
}

fn element_json(element: &Element, place: Place) -> Value {
    let (row, col) = place.start().unzip();
    json!({
        "semantic": element.semantic,
        "index": element.index,
        "rows": element.rows,
        "cols": element.cols,
        "type": element.type_name(),
        "interpolation": element.interpolation,
        "stream": element.stream,
        "start_row": row,
        "start_col": col,
    })
}

/// Each stream's rows, with each component named by its element.
fn grid(elements: &[Element], packed: &Packed) -> String {
    let mut rows: Vec<Vec<String>> = Vec::new();
    let has_streams = elements.iter().any(|element| element.stream > 0);
    for stream in 0..=elements.iter().map(|element| element.stream).max().unwrap_or(0) {
        let mut cells: Vec<Vec<String>> = Vec::new();
        for (element, place) in
            elements.iter().zip(&packed.places).filter(|(element, _)| element.stream == stream)
        {
            let Some((first_row, col)) = place.start() else { continue };
            for offset in 0..element.rows {
                let row = usize::from(first_row) + offset as usize;
                cells.extend((cells.len()..=row).map(|number| row![number, ".", ".", ".", "."]));
                let label = if element.rows > 1 {
                    format!("{}{}", element.semantic, element.index.saturating_add(offset))
                } else {
                    element.label()
                };
                cells[row][1 + usize::from(col)..][..element.cols.into()].fill(label);
            }
        }
        if !cells.is_empty() {
            rows.push(row![
                if has_streams { format!("stream {stream}") } else { "row".to_owned() },
                "x",
                "y",
                "z",
                "w"
            ]);
            rows.extend(cells);
        }
    }
    let mut out = align("  ", &rows);
    for (place, title) in [(Place::NoRegister, "no register"), (Place::NoRoom, "no room")] {
        let labels: Vec<String> = placed(elements, packed, place).map(Element::label).collect();
        if !labels.is_empty() {
            out += &format!("  {title}: {}\n", printable(&labels.join(", ")));
        }
    }
    out
}
