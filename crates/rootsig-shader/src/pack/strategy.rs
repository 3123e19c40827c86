//! The orders in which blocks are offered to the grid. Each gives DXC's places.

use std::cmp::Reverse;
use std::ops::Range;

use rootsig::sort::StableSort;

use super::class::SemanticClass;
use super::grid::{Block, COLS, Grid, ROWS, Start};

/// Clip and cull distances together may take no more rows than this.
const DISTANCE_ROWS: usize = 2;

/// Gives each block whole rows, from the one that `row_of` chooses given the next free one.
pub(super) fn in_rows(
    blocks: &[Block],
    row_of: impl Fn(usize, usize) -> Option<usize>,
    rows: usize,
) -> Vec<Option<Start>> {
    let mut grid = Grid::new(rows);
    let mut next_free = 0;
    let place = |(index, block): (usize, &Block)| {
        let row = row_of(index, next_free)?;
        let end = row.checked_add(block.rows)?;
        grid.add(&Block { cols: COLS, class: SemanticClass::Arbitrary, ..*block }, row..end)
            .inspect(|_| next_free = end)
    };
    blocks.iter().enumerate().map(place).collect()
}

/// Each block in its declared order takes the first place that is free.
pub(super) fn prefix_stable(blocks: &[Block]) -> Vec<Option<Start>> {
    let mut grid = Grid::new(ROWS);
    let mut distances =
        Distances { grid: Grid::new(DISTANCE_ROWS), rows: Vec::new(), has_array: false };
    let place = |block: &Block| match block.class {
        SemanticClass::ClipOrCull => distances.add(block, &mut grid),
        _ => grid.add(block, 0..ROWS),
    };
    blocks.iter().map(place).collect()
}

/// Whole rows that are set aside for distances as they are needed, since more may be appended.
struct Distances {
    grid: Grid,
    /// Where each of this grid's rows is in the real one.
    rows: Vec<usize>,
    has_array: bool,
}

impl Distances {
    fn add(&mut self, block: &Block, real: &mut Grid) -> Option<Start> {
        let (row, col) = self.grid.find(block, 0..DISTANCE_ROWS)?;
        let is_array = block.rows > 1;
        if is_array
            && !self.has_array
            && matches!(self.rows[..], [first, second] if first + 1 != second)
        {
            return None;
        }
        self.has_array |= is_array;
        let missing = (row + block.rows).saturating_sub(self.rows.len());
        if missing > 0 {
            // DXC looks this far below the first row for an array's second.
            let range = match self.rows[..] {
                [first] if self.has_array => first + 1..2 * first + 3,
                _ => 0..ROWS,
            };
            let (first, _) = real.add(&Block { rows: missing, cols: COLS, ..*block }, range)?;
            self.rows.extend(first..first + missing);
        }
        // An array runs on into the next row, whether or not that is the one that was set aside.
        if is_array && self.rows[0] + 1 != self.rows[1] {
            real.0
                .get_mut(self.rows[0] + 1)
                .filter(|below| below.takes(block, 1, col))?
                .put(block, 1, col);
        }
        self.grid.put(block, (row, col));
        Some((self.rows[row], col))
    }
}

/// The groups that are packed one after another, each with its largest blocks first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PackingGroup {
    FullRows,
    TessFactorArrays,
    Arbitrary,
    SystemValues,
    Distances,
    Generated,
}

fn packing_group(block: &Block) -> PackingGroup {
    match block.class {
        SemanticClass::Arbitrary | SemanticClass::SystemValue if block.cols == COLS => {
            PackingGroup::FullRows
        }
        SemanticClass::TessFactor if block.rows > 1 => PackingGroup::TessFactorArrays,
        SemanticClass::Arbitrary | SemanticClass::NoRegister => PackingGroup::Arbitrary,
        SemanticClass::SystemValue | SemanticClass::TessFactor => PackingGroup::SystemValues,
        SemanticClass::ClipOrCull => PackingGroup::Distances,
        SemanticClass::Generated => PackingGroup::Generated,
    }
}

pub(super) fn optimized(blocks: &[Block]) -> Vec<Option<Start>> {
    let mut order: Vec<(usize, Block)> = blocks.iter().copied().enumerate().collect();
    order.stable_sort_by_key(|(_, block)| {
        (packing_group(block), block.interpolation, Reverse(block.rows), Reverse(block.cols))
    });
    let mut grid = Grid::new(ROWS);
    let mut starts = vec![None; blocks.len()];
    for group in order.chunk_by(|(_, a), (_, b)| packing_group(a) == packing_group(b)) {
        let (indices, group): (Vec<usize>, Vec<Block>) = group.iter().copied().unzip();
        let placed = match packing_group(&group[0]) {
            PackingGroup::Distances if group.iter().any(|block| block.rows > 1) => {
                in_two_rows(&mut grid, &group)
            }
            PackingGroup::Distances => as_bundles(&mut grid, &group),
            _ => add_all(&mut grid, &group, 0..ROWS),
        };
        for (index, start) in indices.into_iter().zip(placed) {
            starts[index] = start;
        }
    }
    starts
}

fn add_all(grid: &mut Grid, blocks: &[Block], rows: Range<usize>) -> Vec<Option<Start>> {
    blocks.iter().map(|block| grid.add(block, rows.clone())).collect()
}

/// Puts the distances in the first pair of neighbouring rows that takes them all.
fn in_two_rows(grid: &mut Grid, blocks: &[Block]) -> Vec<Option<Start>> {
    let takes_all = |rows: &Range<usize>| {
        add_all(&mut grid.clone(), blocks, rows.clone()).iter().all(Option::is_some)
    };
    let rows = (0..ROWS).map(|row| row..row + DISTANCE_ROWS).find(takes_all);
    add_all(grid, blocks, rows.unwrap_or_default())
}

/// Packs the distances into two rows of their own, and then places each row's worth as one block.
fn as_bundles(grid: &mut Grid, blocks: &[Block]) -> Vec<Option<Start>> {
    let alone = add_all(&mut Grid::new(DISTANCE_ROWS), blocks, 0..DISTANCE_ROWS);
    let bundles: [Option<Start>; DISTANCE_ROWS] = std::array::from_fn(|row| {
        let members =
            blocks.iter().zip(&alone).filter(|(_, start)| start.is_some_and(|(it, _)| it == row));
        let bundle = members
            .map(|(block, _)| *block)
            .reduce(|bundle, block| Block { cols: bundle.cols + block.cols, ..bundle })?;
        grid.add(&bundle, 0..ROWS)
    });
    let place = |start: &Option<Start>| {
        start.and_then(|(row, col)| {
            bundles[row].map(|(real_row, first_col)| (real_row, first_col + col))
        })
    };
    alone.iter().map(place).collect()
}
