//! `rootsig explain`

use clap::Args;
use rootsig::layout::{Layout, Parameter, Record, TableRange};
use rootsig::{Description, Registers, RootElement, Visibility};
use rootsig_text::count;
use rootsig_text::row;
use rootsig_text::table::align;
use serde_json::{Value, json};

use super::Run;
use crate::Outcome;
use crate::arguments::{Format, OneInput, Reading};
use crate::console::Console;
use crate::session::Session;

/// The columns that a list of registers may fill, so that the picture fits in a comment.
const WIDTH: usize = 76;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  rootsig explain shader.hlsl -E main\n  rootsig explain capture.bin --format json"
)]
pub struct Explain {
    #[command(flatten)]
    input: OneInput,

    /// How to print it
    #[arg(long, default_value = "text")]
    format: Format,

    #[command(flatten)]
    reading: Reading,
}

impl Run for Explain {
    fn run(self, console: &mut Console) -> Outcome {
        let description =
            &Session::new(&self.reading).view(console, self.input.origin())?.description;
        let picture = Picture { description, layout: description.layout() };
        console.print(match self.format {
            Format::Text => picture.text(),
            Format::Json => format!("{:#}\n", picture.json()),
        })
    }
}

struct Picture<'a> {
    description: &'a Description,
    layout: Layout,
}

impl Picture<'_> {
    fn element(&self, parameter: &Parameter) -> &RootElement {
        &self.description.elements()[parameter.element]
    }

    fn samplers(&self) -> impl Iterator<Item = (Registers, Visibility)> {
        self.description.elements().iter().filter_map(|element| match element {
            RootElement::StaticSampler(sampler) => Some((element.registers()?, sampler.visibility)),
            _ => None,
        })
    }

    /// What each stage sees, with neighbouring registers joined; `None` if it is denied.
    fn stages(&self) -> Vec<(String, Option<Vec<Registers>>)> {
        let mut bindings: Vec<(Registers, Visibility)> = self.samplers().collect();
        for parameter in &self.layout.parameters {
            let registers = parameter
                .ranges
                .iter()
                .map(|range| range.registers)
                .chain(self.element(parameter).registers());
            bindings.extend(registers.map(|registers| (registers, parameter.visibility)));
        }
        let seen_by = |stage: Visibility| {
            let is_denied = self.description.flags().intersects(stage.deny_flag());
            (!is_denied).then(|| {
                Registers::join(
                    bindings
                        .iter()
                        .filter(|(_, it)| it.includes(stage))
                        .map(|&(registers, _)| registers),
                )
            })
        };
        if self.layout.record.is_some() {
            return vec![("ray tracing".to_owned(), seen_by(Visibility::ALL))];
        }
        let graphics = Visibility::stages().map(|stage| (stage.stage_name(), seen_by(stage)));
        graphics.chain([("compute".to_owned(), seen_by(Visibility::ALL))]).collect()
    }

    fn text(&self) -> String {
        let scope = if self.layout.record.is_some() { "Local" } else { "Global" };
        let mut out = format!("{scope} root signature, version {}\n", self.description.version());
        if !self.description.flags().is_empty() {
            let flags = self.description.flags().to_string();
            out += &format!("Flags: {}\n", flags.replace(" | ", "\n       "));
        }
        out += &match &self.parameter_rows()[..] {
            [_heading] => "\nNo parameters\n\n".to_owned(),
            rows => format!("\n{}\n", align("", rows)),
        };
        out += &match self.layout.record {
            Some(Record { size, stride, .. }) => {
                format!(
                    "Shader record: {size} bytes with its {}-byte identifier; stride {stride}\n",
                    Record::IDENTIFIER_BYTES
                )
            }
            None => self.budget(),
        };

        out + &self.stage_lines()
    }

    /// The stages that see the same, and under them their registers.
    fn stage_lines(&self) -> String {
        let stages = self.stages();
        let has_spaces = stages.iter().flat_map(|(_, seen)| seen).flatten().any(|it| it.space != 0);
        let mut groups: Vec<(Vec<&str>, &Option<Vec<Registers>>)> = Vec::new();
        for (stage, seen) in &stages {
            match groups.iter_mut().find(|(_, known)| *known == seen) {
                Some((names, _)) => names.push(stage),
                None => groups.push((vec![stage], seen)),
            }
        }
        let is_shared = groups.len() == 1 && stages.len() > 1;
        let group = |(names, seen): (Vec<&str>, &Option<Vec<Registers>>)| {
            let who = if is_shared { "every stage".to_owned() } else { names.join(", ") };
            let what = match seen.as_deref() {
                None => "  none (denied)\n".to_owned(),
                Some([]) => "  none\n".to_owned(),
                Some(registers) => register_lines(registers, has_spaces),
            };
            format!("Registers for {who}:\n{what}")
        };
        format!("\n{}", groups.into_iter().map(group).collect::<String>())
    }

    fn parameter_rows(&self) -> Vec<Vec<String>> {
        let record_heading = if self.layout.record.is_some() { "Record byte" } else { "" };
        let mut rows =
            vec![row!["Index", "DWORD", "Cost", record_heading, "Visibility", "Parameter"]];
        for (index, parameter) in self.layout.parameters.iter().enumerate() {
            let element = self.element(parameter);
            let contents = match (element, element.registers(), parameter.table_size()) {
                (RootElement::RootConstants(it), Some(registers), _) => {
                    format!("{registers}, {}", count(it.num_constants, "value"))
                }
                (_, Some(registers), _) => registers.to_string(),
                (_, None, Some(size)) => format!("of {}", count(size, "descriptor")),
                (_, None, None) => "of unbounded size".to_owned(),
            };
            let record_offset =
                parameter.record_offset.map_or(String::new(), |offset| offset.to_string());
            let title = format!("{} {contents}", element.keyword());
            rows.push(row![
                index,
                parameter.offset,
                parameter.cost,
                record_offset,
                parameter.visibility.stage_name(),
                title
            ]);
            for TableRange { offset, registers, .. } in &parameter.ranges {
                rows.push(row![
                    "",
                    "",
                    "",
                    "",
                    "",
                    format!("  offset {offset}: {} {registers}", registers.kind.keyword())
                ]);
            }
        }
        for (registers, visibility) in self.samplers() {
            rows.push(row![
                "-",
                "-",
                0,
                "",
                visibility.stage_name(),
                format!("StaticSampler {registers}")
            ]);
        }
        rows
    }

    /// A bar of the 64 DWORDs, each marked with the last digit of its parameter's index.
    fn budget(&self) -> String {
        let (cost, most) = (self.layout.cost, Layout::MAX_COST);
        let marks = self.layout.parameters.iter().zip(('0'..='9').cycle());
        let used = marks
            .flat_map(|(parameter, digit)| std::iter::repeat_n(digit, parameter.cost as usize));
        let bar: String = used.chain(std::iter::repeat('.')).take(most as usize).collect();
        let excess =
            if cost > most { format!(", {} too many", cost - most) } else { String::new() };
        format!("Cost: {cost} of {most} DWORDs{excess}\n[{bar}]\n")
    }

    fn json(&self) -> Value {
        let parameters = self.layout.parameters.iter().enumerate().map(|(index, parameter)| {
            let element = self.element(parameter);
            let ranges = parameter
                .ranges
                .iter()
                .map(|it| json!({"offset": it.offset, "registers": registers_json(it.registers)}));
            json!({
                "index": index,
                "element": element.keyword(),
                "visibility": parameter.visibility.stage_name(),
                "offset": parameter.offset,
                "cost": parameter.cost,
                "record_offset": parameter.record_offset,
                "registers": element.registers().map(registers_json),
                "table_size": parameter.table_size().filter(|_| element.registers().is_none()),
                "ranges": ranges.collect::<Value>(),
            })
        });
        let samplers = self.samplers().map(|(registers, it)| json!({"visibility": it.stage_name(), "registers": registers_json(registers)}));
        let stages = self.stages().into_iter().map(|(stage, seen)| {
            (
                stage.replace(' ', "_"),
                seen.into_iter().flatten().map(registers_json).collect::<Value>(),
            )
        });
        json!({
            "version": self.description.version().to_string(),
            "flags": self.description.flags().iter_names().map(|(name, _)| name).collect::<Value>(),
            "cost": self.layout.cost,
            "max_cost": self.layout.record.is_none().then_some(Layout::MAX_COST),
            "record": self.layout.record.map(|record| json!({"size": record.size, "stride": record.stride})),
            "parameters": parameters.collect::<Value>(),
            "static_samplers": samplers.collect::<Value>(),
            "stages": stages.collect::<Value>(),
        })
    }
}

/// A line for each space, or more where one would be too long.
fn register_lines(registers: &[Registers], names_spaces: bool) -> String {
    let mut out = String::new();
    for same_space in registers.chunk_by(|a, b| a.space == b.space) {
        let space = same_space[0].space;
        let mut line = if names_spaces { format!("  space {space}:") } else { " ".to_owned() };
        let indent = line.len();
        for it in same_space {
            let word = Registers::new(it.kind, 0, it.first, it.last).to_string();
            if line.len() + word.len() >= WIDTH {
                out += &(line + "\n");
                line = " ".repeat(indent);
            }
            line.extend([" ", &word]);
        }
        out += &(line + "\n");
    }
    out
}

fn registers_json(registers: Registers) -> Value {
    let last = (!registers.is_unbounded()).then_some(registers.last);
    json!({"kind": registers.kind.keyword(), "space": registers.space, "first": registers.first, "last": last})
}
