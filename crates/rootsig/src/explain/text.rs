//! An explanation as text.

use std::fmt;

use super::words::{contents, record_size};
use super::{Explanation, StageView};
use crate::layout::{Layout, Parameter};
use crate::model::{Node, Registers, RootElement};
use crate::row;
use crate::text::table::align;

/// The columns that a list of registers may fill, so that the text fits in a comment.
const WIDTH: usize = 76;

type Rows = Vec<Vec<String>>;

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.title())?;
        let flags = self.description.flags();
        if !flags.is_empty() {
            writeln!(out, "Flags: {}", flags.to_string().replace(" | ", "\n       "))?;
        }
        match &self.rows()[..] {
            [_heading] => writeln!(out, "\nNo parameters\n")?,
            rows => writeln!(out, "\n{}", align("", rows))?,
        }
        match self.layout.record {
            Some(record) => writeln!(out, "{}", record_size(record))?,
            None => self.write_budget(out)?,
        }
        self.write_stages(out)
    }
}

impl Explanation<'_> {
    fn rows(&self) -> Rows {
        let record_heading = if self.layout.record.is_some() { "Record byte" } else { "" };
        let mut rows =
            vec![row!["Index", "DWORD", "Cost", record_heading, "Visibility", "Parameter"]];
        for (index, parameter) in self.layout.parameters.iter().enumerate() {
            self.push_parameter(&mut rows, index, parameter);
        }
        for sampler in self.description.static_samplers() {
            self.push_sampler(&mut rows, sampler);
        }
        rows
    }

    fn push_parameter(&self, rows: &mut Rows, index: usize, parameter: &Parameter) {
        let element = &self.description.elements[parameter.element];
        let contents = format!("{}{}", contents(element, parameter), self.flags(element));
        rows.push(row![
            index,
            parameter.offset,
            parameter.cost,
            parameter.record_offset.map_or(String::new(), |offset| offset.to_string()),
            parameter.visibility.stage_name(),
            format!("{} {contents}{}", element.keyword(), self.names(parameter.element)),
        ]);
        for range in &parameter.ranges {
            let element = &self.description.elements[range.element];
            let title = format!("{} {}{}", element.keyword(), range.registers, self.flags(element));
            rows.push(detail(format!("offset {}: {title}", range.offset)));
            for resource in self.resources(range.element) {
                let registers = Registers { space: 0, ..resource.registers };
                let offset = resource.offset.unwrap_or_default();
                rows.push(detail(format!("  offset {offset}: {registers} {}", resource.name)));
            }
        }
    }

    fn push_sampler(&self, rows: &mut Rows, sampler: Node) {
        let registers = sampler.element.registers().map(|it| it.to_string()).unwrap_or_default();
        let title = format!("StaticSampler {registers}{}", self.names(sampler.index));
        rows.push(row!["-", "-", 0, "", sampler.visibility().stage_name(), title]);
        rows.push(detail(self.sampler_state(sampler.element).join(", ")));
    }

    /// The names in a root parameter or a static sampler, to follow its title.
    fn names(&self, element: usize) -> String {
        let names: Vec<&str> = self.resources(element).map(|it| &*it.name).collect();
        if names.is_empty() { String::new() } else { format!(": {}", names.join(", ")) }
    }

    /// A range's or root descriptor's flags, to follow its title.
    fn flags(&self, element: &RootElement) -> String {
        self.unusual_flags(element).map_or(String::new(), |flags| format!(", {flags}"))
    }

    /// A bar of the 64 DWORDs, each marked with the last digit of its parameter's index.
    fn write_budget(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let marks = self.layout.parameters.iter().zip(('0'..='9').cycle());
        let used = marks.flat_map(|(it, digit)| std::iter::repeat_n(digit, it.cost as usize));
        let bar = used.chain(std::iter::repeat('.')).take(Layout::MAX_COST as usize);
        writeln!(out, "{}\n[{}]", self.cost(), bar.collect::<String>())
    }

    /// The stages that see the same, and under them their registers.
    fn write_stages(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut groups: Vec<Vec<&StageView>> = Vec::new();
        for view in &self.stages {
            match groups.iter_mut().find(|group| group[0].registers == view.registers) {
                Some(group) => group.push(view),
                None => groups.push(vec![view]),
            }
        }
        let mut seen = self.stages.iter().flat_map(|view| &view.registers).flatten();
        let names_spaces = seen.any(|registers| registers.space != 0);
        writeln!(out)?;
        for group in &groups {
            let stages: Vec<&str> = group.iter().map(|view| &*view.stage).collect();
            match (groups.len(), &stages[..]) {
                (1, [_, _, ..]) => writeln!(out, "Registers for every stage:")?,
                _ => writeln!(out, "Registers for {}:", stages.join(", "))?,
            }
            match group[0].registers.as_deref() {
                None => writeln!(out, "  none (denied)")?,
                Some([]) => writeln!(out, "  none")?,
                Some(registers) => write_registers(out, registers, names_spaces)?,
            }
        }
        Ok(())
    }
}

/// A row that says more about the one above it.
fn detail(text: String) -> Vec<String> {
    row!["", "", "", "", "", format!("  {text}")]
}

/// A line for each space, or more where one would be too long.
fn write_registers(
    out: &mut fmt::Formatter<'_>,
    registers: &[Registers],
    names_spaces: bool,
) -> fmt::Result {
    for same_space in registers.chunk_by(|a, b| a.space == b.space) {
        let space = same_space[0].space;
        let mut line = if names_spaces { format!("  space {space}:") } else { " ".to_owned() };
        let indent = line.len();
        for &registers in same_space {
            let word = Registers { space: 0, ..registers }.to_string();
            if line.len() + word.len() >= WIDTH {
                writeln!(out, "{line}")?;
                line = " ".repeat(indent);
            }
            line.extend([" ", &word]);
        }
        writeln!(out, "{line}")?;
    }
    Ok(())
}
