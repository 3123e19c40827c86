//! Rows of four components, and the rules for what may share one.

use std::ops::Range;

use super::class::SemanticClass;
use super::codes::Interpolation;

pub(super) const ROWS: usize = 32;
pub(super) const COLS: usize = 4;

/// A first row and a first column.
pub(super) type Start = (usize, usize);

/// An element, as the packer sees it.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub rows: usize,
    pub cols: usize,
    pub class: SemanticClass,
    pub interpolation: Interpolation,
    pub bits: u32,
}

/// Whether an array runs on from a row to the one above, and to the one below.
#[derive(Clone, Copy, Default, PartialEq)]
struct Links {
    up: bool,
    down: bool,
}

impl Links {
    fn of(block: &Block, row_in_block: usize) -> Self {
        Self { up: row_in_block > 0, down: row_in_block + 1 < block.rows }
    }

    fn with(self, other: Self) -> Self {
        Self { up: self.up || other.up, down: self.down || other.down }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    cells: [Option<SemanticClass>; COLS],
    interpolation: Interpolation,
    /// The width of its components, unless it is empty or they are 64 bits wide.
    bits: Option<u32>,
    links: Links,
}

impl Row {
    /// Whether one row of a block can go here, from `col` on.
    pub fn takes(&self, block: &Block, row_in_block: usize, col: usize) -> bool {
        let links = Links::of(block, row_in_block);
        let all_links = self.links.with(links);
        let mut held = self.cells.iter().flatten();
        // An array may be indexed at run time, and a system value must not be reachable that way.
        let suits_arrays = match block.class {
            SemanticClass::SystemValue | SemanticClass::Generated => self.links == Links::default(),
            SemanticClass::TessFactor => all_links == links,
            _ => true,
        } && (all_links == self.links
            || held.all(|class| {
                matches!(class, SemanticClass::Arbitrary | SemanticClass::ClipOrCull)
            }));

        let keeps_order = self.cells.iter().enumerate().all(|(at, cell)| match cell {
            None => true,
            Some(class) if at < col => class.rank() <= block.class.rank(),
            Some(class) => at >= col + block.cols && class.rank() >= block.class.rank(),
        });
        suits_arrays
            && keeps_order
            && col + block.cols <= COLS
            && [Interpolation::UNDEFINED, block.interpolation].contains(&self.interpolation)
            && self.bits.is_none_or(|bits| bits == block.bits)
    }

    pub fn put(&mut self, block: &Block, row_in_block: usize, col: usize) {
        self.cells[col..col + block.cols].fill(Some(block.class));
        self.interpolation = block.interpolation;
        self.bits = Some(block.bits).filter(|&bits| bits < 64);
        self.links = self.links.with(Links::of(block, row_in_block));
    }
}

#[derive(Clone)]
pub(super) struct Grid(pub Vec<Row>);

impl Grid {
    pub fn new(rows: usize) -> Self {
        Self(vec![Row::default(); rows])
    }

    /// The first place for a block that lies within `rows`, from the top and then from the left.
    /// An array of tessellation factors goes in the last column, to leave the rest free.
    pub fn find(&self, block: &Block, rows: Range<usize>) -> Option<Start> {
        let first_col =
            if block.class == SemanticClass::TessFactor && block.rows > 1 { COLS - 1 } else { 0 };
        let last_row = rows.end.min(self.0.len()).checked_sub(block.rows)?;
        let mut starts =
            (rows.start..=last_row).flat_map(|row| (first_col..COLS).map(move |col| (row, col)));
        starts.find(|&(row, col)| {
            (0..block.rows).all(|offset| self.0[row + offset].takes(block, offset, col))
        })
    }

    pub fn put(&mut self, block: &Block, (row, col): Start) {
        for offset in 0..block.rows {
            self.0[row + offset].put(block, offset, col);
        }
    }

    /// Finds a place for a block, and puts it there.
    pub fn add(&mut self, block: &Block, rows: Range<usize>) -> Option<Start> {
        self.find(block, rows).inspect(|&start| self.put(block, start))
    }
}
