//! Gives the elements of one signature their places.

use rootsig::Error;
use rootsig::diagnostic::Code;
use rootsig::text::quote;

use super::class::{PipelinePoint, SemanticClass};
use super::element::Element;
use super::error;
use super::grid::{Block, ROWS};
use super::interface::{Interface, Side};
use super::strategy;

const STREAMS: u8 = 4;
const RENDER_TARGETS: u32 = 8;

/// How to choose places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// In declared order, so that appending an element moves no other. DXC's default.
    #[default]
    PrefixStable,
    /// Largest first, for fewer rows. Both stages must then declare the very same elements.
    Optimized,
}

impl Strategy {
    /// Its name in messages, such as `prefix-stable`.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::PrefixStable => "prefix-stable",
            Self::Optimized => "optimized",
        }
    }

    pub(super) fn other(self) -> Self {
        match self {
            Self::PrefixStable => Self::Optimized,
            Self::Optimized => Self::PrefixStable,
        }
    }
}

/// Where an element went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// It begins at this row and component of its stream.
    At {
        /// From 0 to 31.
        row: u8,
        /// From 0 to 3.
        col: u8,
    },
    /// It is a system value that needs no register.
    NoRegister,
    /// It needs a register, and there is no room.
    NoRoom,
}

impl Place {
    /// The first row and component, if there is one.
    pub fn start(self) -> Option<(u8, u8)> {
        match self {
            Self::At { row, col } => Some((row, col)),
            Self::NoRegister | Self::NoRoom => None,
        }
    }
}

/// One signature, packed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Packed {
    /// Each element's place, in declared order.
    pub places: Vec<Place>,
    /// The rows up to the last that is used, in the stream that uses most.
    pub rows_used: u32,
}

impl Interface {
    /// Packs one of the signatures. It fails on an element that cannot be there at all.
    pub fn pack(&self, side: Side, strategy: Strategy) -> Result<Packed, Error> {
        let elements = self.side(side);
        let point = PipelinePoint::of(self.stage, side);
        let blocks = elements
            .iter()
            .map(|element| self.block(element, side, point))
            .collect::<Result<Vec<_>, _>>()?;
        let mut places = vec![Place::NoRegister; elements.len()];
        for stream in 0..STREAMS {
            let in_stream =
                blocks.iter().enumerate().filter(|&(index, _)| elements[index].stream == stream);
            let (indices, blocks): (Vec<usize>, Vec<Block>) =
                in_stream.filter_map(|(index, block)| Some((index, (*block)?))).unzip();
            let starts = match (point, strategy) {
                (PipelinePoint::VertexInput, _) => {
                    strategy::in_rows(&blocks, |_, next_free| Some(next_free), ROWS)
                }
                (PipelinePoint::Target, _) => strategy::in_rows(
                    &blocks,
                    |index, _| elements[indices[index]].index.try_into().ok(),
                    RENDER_TARGETS as usize,
                ),
                (_, Strategy::PrefixStable) => strategy::prefix_stable(&blocks),
                (_, Strategy::Optimized) => strategy::optimized(&blocks),
            };
            for (index, start) in indices.into_iter().zip(starts) {
                places[index] = start.map_or(Place::NoRoom, |(row, col)| Place::At {
                    row: row as u8,
                    col: col as u8,
                });
            }
        }
        let ends = places
            .iter()
            .zip(elements)
            .filter_map(|(place, element)| Some(u32::from(place.start()?.0) + element.rows));
        Ok(Packed { rows_used: ends.max().unwrap_or(0), places })
    }

    /// What the packer needs to know of an element; `None` if it gets no register.
    fn block(
        &self,
        element: &Element,
        side: Side,
        point: PipelinePoint,
    ) -> Result<Option<Block>, Error> {
        let refuse = |problem: String| {
            error(Code::Unpackable, format!("{} {problem}", quote(&element.label())))
        };
        let streams = if point == PipelinePoint::GeometryOutput { STREAMS } else { 1 };
        if element.rows == 0 {
            return Err(refuse("has no rows".to_owned()));
        }
        if !(1..=4).contains(&element.cols) {
            return Err(refuse(format!("has {} columns, and must have 1 to 4", element.cols)));
        }
        if element.stream >= streams {
            return Err(refuse(format!(
                "is in stream {}, but only a geometry shader's output has streams 1 to 3, \
                 and none has more",
                element.stream
            )));
        }
        let kind = element.kind().map_err(refuse)?;
        let class = match point.class(kind) {
            Some(SemanticClass::NoRegister) => return Ok(None),
            Some(class) => class,
            None => {
                return Err(refuse(format!(
                    "cannot be in a {} shader's `{}`",
                    self.stage,
                    side.name()
                )));
            }
        };
        let interpolation = element
            .interpolation
            .unwrap_or_else(|| point.default_interpolation(kind, element.component_type));
        let bits = if element.has_min_precision { 32 } else { element.component_type.bits() };
        Ok(Some(Block {
            rows: element.rows as usize,
            cols: element.cols.into(),
            class,
            interpolation,
            bits,
        }))
    }
}
