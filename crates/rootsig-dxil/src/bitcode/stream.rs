//! The blocks and records of LLVM's bitstream, whatever they mean.
//!
//! The caller enters the blocks that it wants and skips the rest by their length, so nothing
//! recurses. No count in the input is trusted with memory before its items have been paid for.

use std::collections::HashMap;
use std::rc::Rc;

use rootsig::Error;
use rootsig::container::Part;
use rootsig::limits::MAX_BITCODE_OPERANDS;

use super::bits::{Bits, MAX_WIDTH};

const MAGIC: [u8; 4] = *b"BC\xc0\xde";

const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;

/// The block that defines abbreviations for others, and its record that says for which.
const BLOCK_INFO: u64 = 0;
const SET_BLOCK: u64 = 1;

/// What a record counts for, beside its operands.
const RECORD_COST: u64 = 4;

const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// How an abbreviation stores an operand.
#[derive(Clone, Copy)]
enum Encoding {
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    Char6,
    /// A count, and that many operands in the encoding that follows this one.
    Array,
    Blob,
}

type Abbreviation = Box<[Encoding]>;

/// A block that has been reached, and can be read or skipped.
pub(super) struct Block {
    pub id: u64,
    /// The bits in the number that begins each item.
    width: u32,
    length_in_bits: u64,
    inherited: Rc<Vec<Abbreviation>>,
    own: Vec<Abbreviation>,
}

pub(super) enum Item {
    Block(Block),
    /// A record with this code. Its operands are in [`Stream::operands`].
    Record(u64),
}

pub(super) struct Stream<'a> {
    pub bits: Bits<'a>,
    /// Those of the record that was read last.
    pub operands: Vec<u64>,
    /// The abbreviations that every block of an id begins with.
    shared: HashMap<u64, Rc<Vec<Abbreviation>>>,
    /// The operands that may still be read. An abbreviation can give some for no bits at all.
    allowance: u64,
}

impl<'a> Stream<'a> {
    /// A stream at the start of the bitcode, and the block that stands for its top level.
    pub fn new(part: Part<'a>) -> Result<(Self, Block), Error> {
        let mut bits = Bits::new(part);
        if !part.data.starts_with(&MAGIC) {
            return Err(bits.invalid("this is no LLVM bitcode, since it does not begin with `BC`"));
        }
        bits.skip(32)?;
        let allowance = (2 * bits.remaining()).min(MAX_BITCODE_OPERANDS) as u64;
        let top = Block {
            id: u64::MAX,
            width: 2,
            length_in_bits: 0,
            inherited: Rc::default(),
            own: Vec::new(),
        };
        Ok((Self { bits, operands: Vec::new(), shared: HashMap::new(), allowance }, top))
    }

    /// The block's next item, or `None` at its end.
    pub fn next(&mut self, block: &mut Block) -> Result<Option<Item>, Error> {
        loop {
            match self.bits.fixed(block.width)? {
                END_BLOCK => return self.bits.align().map(|()| None),
                ENTER_BLOCK => match self.block_header()? {
                    inner if inner.id == BLOCK_INFO => self.block_info(&inner)?,
                    inner => return Ok(Some(Item::Block(inner))),
                },
                DEFINE_ABBREVIATION => block.own.push(self.abbreviation()?),
                UNABBREVIATED => return self.plain_record().map(|code| Some(Item::Record(code))),
                id => return self.short_record(block, id).map(|code| Some(Item::Record(code))),
            }
        }
    }

    /// The code of the block's next record, past any blocks inside it.
    pub fn next_record(&mut self, block: &mut Block) -> Result<Option<u64>, Error> {
        loop {
            match self.next(block)? {
                Some(Item::Block(inner)) => self.skip(&inner)?,
                Some(Item::Record(code)) => return Ok(Some(code)),
                None => return Ok(None),
            }
        }
    }

    /// Skips a block of which nothing has been read.
    pub fn skip(&mut self, block: &Block) -> Result<(), Error> {
        self.bits.skip(block.length_in_bits)
    }

    fn block_header(&mut self) -> Result<Block, Error> {
        self.pay(RECORD_COST)?;
        let id = self.bits.variable(8)?;
        let width = self.bits.variable(4)?;
        self.bits.align()?;
        let words = self.bits.fixed(32)?;
        if !(2..=MAX_WIDTH.into()).contains(&width) {
            return Err(self.bits.invalid(format!("a block's abbreviations have {width} bits")));
        }
        if 32 * words > self.bits.remaining() as u64 {
            return Err(self.bits.invalid(format!("a block of {words} words is cut short")));
        }
        let inherited = self.shared.get(&id).cloned().unwrap_or_default();
        Ok(Block {
            id,
            width: width as u32,
            length_in_bits: 32 * words,
            inherited,
            own: Vec::new(),
        })
    }

    fn block_info(&mut self, block: &Block) -> Result<(), Error> {
        let mut defined: HashMap<u64, Vec<Abbreviation>> = HashMap::new();
        let mut subject = None;
        loop {
            match (self.bits.fixed(block.width)?, subject) {
                (END_BLOCK, _) => break,
                (DEFINE_ABBREVIATION, Some(id)) => {
                    defined.entry(id).or_default().push(self.abbreviation()?);
                }
                (UNABBREVIATED, _) => {
                    if self.plain_record()? == SET_BLOCK {
                        subject = self.operands.first().copied();
                    }
                }
                _ => return Err(self.bits.invalid("the block of abbreviations has a stray item")),
            }
        }
        self.shared = defined.into_iter().map(|(id, list)| (id, Rc::new(list))).collect();
        self.bits.align()
    }

    fn abbreviation(&mut self) -> Result<Abbreviation, Error> {
        let count = self.bits.variable(5)?;
        self.pay(count.saturating_add(RECORD_COST))?;
        (0..count).map(|_| self.encoding()).collect()
    }

    fn encoding(&mut self) -> Result<Encoding, Error> {
        if self.bits.fixed(1)? == 1 {
            return self.bits.variable(8).map(Encoding::Literal);
        }
        let kind = self.bits.fixed(3)?;
        let width = if matches!(kind, 1 | 2) { self.bits.variable(5)? } else { 0 };
        Ok(match (kind, u32::try_from(width)) {
            (1 | 2, Ok(0)) => Encoding::Literal(0),
            (1, Ok(width @ 1..=MAX_WIDTH)) => Encoding::Fixed(width),
            (2, Ok(width @ 2..=MAX_WIDTH)) => Encoding::Variable(width),
            (3, _) => Encoding::Array,
            (4, _) => Encoding::Char6,
            (5, _) => Encoding::Blob,
            _ => {
                let problem = format!("an abbreviation has encoding {kind} with {width} bits");
                return Err(self.bits.invalid(problem));
            }
        })
    }

    fn plain_record(&mut self) -> Result<u64, Error> {
        let code = self.bits.variable(6)?;
        self.pay(RECORD_COST)?;
        self.operands.clear();
        self.array(Encoding::Variable(6))?;
        Ok(code)
    }

    fn short_record(&mut self, block: &Block, id: u64) -> Result<u64, Error> {
        let index = (id - FIRST_ABBREVIATION) as usize;
        let abbreviation = match index.checked_sub(block.inherited.len()) {
            None => block.inherited.get(index),
            Some(index) => block.own.get(index),
        };
        let Some([code, encodings @ ..]) = abbreviation.map(|it| &**it) else {
            return Err(self.bits.invalid(format!("abbreviation {id} is not defined")));
        };
        self.pay(RECORD_COST + encodings.len() as u64)?;
        let code = self.scalar(*code)?;
        self.operands.clear();
        let (scalars, tail) = match encodings {
            [scalars @ .., Encoding::Array, _] | [scalars @ .., Encoding::Blob] => {
                encodings.split_at(scalars.len())
            }
            _ => (encodings, &[][..]),
        };
        for &encoding in scalars {
            let operand = self.scalar(encoding)?;
            self.operands.push(operand);
        }
        match *tail {
            [Encoding::Array, element] => self.array(element)?,
            [Encoding::Blob] => self.skip_blob()?,
            _ => {}
        }
        Ok(code)
    }

    #[inline]
    fn scalar(&mut self, encoding: Encoding) -> Result<u64, Error> {
        match encoding {
            Encoding::Literal(value) => Ok(value),
            Encoding::Fixed(width) => self.bits.fixed(width),
            Encoding::Variable(width) => self.bits.variable(width),
            Encoding::Char6 => Ok(CHAR6[self.bits.fixed(6)? as usize].into()),
            Encoding::Array | Encoding::Blob => {
                Err(self.bits.invalid("an abbreviation has an array or a blob before its end"))
            }
        }
    }

    #[inline]
    fn array(&mut self, element: Encoding) -> Result<(), Error> {
        let count = self.bits.variable(6)?;
        self.pay(count)?;
        for _ in 0..count {
            let operand = self.scalar(element)?;
            self.operands.push(operand);
        }
        Ok(())
    }

    fn skip_blob(&mut self) -> Result<(), Error> {
        let bytes = self.bits.variable(6)?;
        self.bits.align()?;
        self.bits.skip(bytes.saturating_mul(8))?;
        self.bits.align()
    }

    #[inline]
    fn pay(&mut self, operands: u64) -> Result<(), Error> {
        self.allowance = self.allowance.checked_sub(operands).ok_or_else(|| {
            self.bits.invalid(format!(
                "the records exceed the limit of {MAX_BITCODE_OPERANDS} operands, or of two for \
                 each bit"
            ))
        })?;
        Ok(())
    }
}
