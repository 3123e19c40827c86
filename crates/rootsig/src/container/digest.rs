//! A container's digest: MD5's state and block function, with another ending.

use std::fmt;

use byteorder::{ByteOrder, LE};

const BLOCK: usize = 64;
const MD5_START: [u32; 4] = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];

/// What a container's digest field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Digest {
    /// The digest of the contents, which Direct3D requires.
    Valid,
    /// Zeros: the container has not been validated.
    Unsigned,
    /// Sixteen 1s, which ask the runtime to skip validation.
    Bypass,
    /// Sixteen 2s, which ask the same for preview shader models.
    PreviewBypass,
    /// The variant that debug builds of DXC's validator write.
    Debug,
    /// None of these: the contents have changed since they were signed. Written as zeros.
    Wrong,
}

impl Digest {
    pub(super) fn classify(stored: &[u8], contents: &[u8]) -> Self {
        let known = [Self::Unsigned, Self::Bypass, Self::PreviewBypass, Self::Valid, Self::Debug];
        known.into_iter().find(|digest| digest.of(contents) == stored).unwrap_or(Self::Wrong)
    }

    pub(super) fn of(self, contents: &[u8]) -> [u8; 16] {
        let length = contents.len() as u32;
        match self {
            Self::Valid => hash(contents, length << 3, length << 1 | 1),
            Self::Debug => hash(contents, length << 4 | 0xF, length << 2 | 0x1000_0000),
            Self::Unsigned | Self::Wrong => [0; 16],
            Self::Bypass => [1; 16],
            Self::PreviewBypass => [2; 16],
        }
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Valid => "valid",
            Self::Unsigned => "unsigned",
            Self::Bypass => "bypass",
            Self::PreviewBypass => "preview-bypass",
            Self::Debug => "debug",
            Self::Wrong => "wrong",
        })
    }
}

/// The last block begins with the word `first` and ends with the word `last`. The tail of the
/// contents and 0x80 go between them if they fit, and otherwise in a block of their own before it.
fn hash(contents: &[u8], first: u32, last: u32) -> [u8; 16] {
    let (blocks, tail) = contents.as_chunks::<BLOCK>();
    let mut ending = [[0; BLOCK]; 2];
    let (ending, tail_at) =
        if tail.len() < BLOCK - 8 { (&mut ending[..1], 4) } else { (&mut ending[..], 0) };
    ending[0][tail_at..][..tail.len()].copy_from_slice(tail);
    ending[0][tail_at + tail.len()] = 0x80;
    let last_block = &mut ending[ending.len() - 1];
    LE::write_u32(last_block, first);
    LE::write_u32(&mut last_block[BLOCK - 4..], last);

    let mut state = MD5_START;
    md5::block_api::compress(&mut state, blocks);
    md5::block_api::compress(&mut state, ending);
    let mut digest = [0; 16];
    LE::write_u32_into(&state, &mut digest);
    digest
}
