//! Columns of text.

use super::printable;

/// The rows with their cells aligned, each row on a line that begins with `indent`.
pub fn align(indent: &str, rows: &[Vec<String>]) -> String {
    /// A longer cell pushes its own row out, rather than padding every row.
    const WIDEST: usize = 72;
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max()
    };
    let widths: Vec<usize> =
        (0..columns).map(|column| width(column).unwrap_or(0).min(WIDEST)).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).filter(|&(_, &width)| width > 0);
        let cells: String =
            cells.map(|(cell, width)| format!("{:width$}  ", printable(cell))).collect();
        format!("{indent}{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}

/// A row, from anything that can be displayed.
#[doc(hidden)]
#[macro_export]
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
