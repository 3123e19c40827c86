//! Fills a shader's inputs and outputs from its signature parts, whichever compiler wrote them.

use rootsig::Error;
use rootsig::container::Container;
use rootsig::sort::StableSort;
use rootsig_shader::pack::Side;
use rootsig_shader::{Io, Scalar, Varying};

use crate::codes::{ComponentType, MinPrecision};
use crate::fxc;
use crate::io::{Entry, IoSignature};

/// The names that each signature's part can have, in the order of [`Side::ALL`].
const PARTS: [&[[u8; 4]]; 3] = [
    &[IoSignature::INPUT, *b"ISGN"],
    &[IoSignature::OUTPUT, *b"OSG5", *b"OSGN"],
    &[IoSignature::PATCH_OR_PRIMITIVE, *b"PCSG"],
];

/// `None` if the container has no signature parts.
pub(crate) fn read(container: &Container) -> Result<Option<Io>, Error> {
    let parts = PARTS.map(|names| names.iter().find_map(|&name| container.part(name)));
    if parts.iter().all(Option::is_none) {
        return Ok(None);
    }
    let mut io = Io::default();
    io.is_from_fxc = fxc::program_part(container).is_some();
    for (side, part) in Side::ALL.into_iter().zip(parts) {
        let varyings = &mut io[side];
        let Some(part) = part else {
            // Only the third is left out where it is empty.
            varyings.unknown.extend((side != Side::PatchOrPrimitive).then_some(None));
            continue;
        };
        for entry in IoSignature::read(part)?.entries {
            match scalar(&entry) {
                Some(scalar) => varyings.known.push(varying(entry, scalar)),
                None => varyings.unknown.push(Some(entry.semantic)),
            }
        }
        varyings.known.stable_sort_by_key(|it| (it.stream, it.start.is_none(), it.start));
        // DXC lists a mesh shader's `float4 p[3] : SV_Position` once for each vertex.
        varyings
            .known
            .dedup_by(|a, b| a.start.is_some() && (a.stream, a.start) == (b.stream, b.start));
    }
    Ok(Some(io))
}

fn varying(entry: Entry, scalar: Scalar) -> Varying {
    let mask = entry.mask & 0xf;
    let mut varying = Varying::new(entry.semantic, entry.index, scalar, mask.count_ones() as u8);
    varying.start =
        entry.register.filter(|_| mask != 0).map(|row| (row, mask.trailing_zeros() as u8));
    varying.stream = entry.stream;
    varying
}

fn scalar(entry: &Entry) -> Option<Scalar> {
    Some(match (entry.min_precision, entry.component_type) {
        (MinPrecision::FLOAT16 | MinPrecision::FLOAT2_8, _) => Scalar::MinFloat16,
        (MinPrecision::SINT16, _) => Scalar::MinInt16,
        (MinPrecision::UINT16, _) => Scalar::MinUint16,
        (_, ComponentType::UINT16) => Scalar::Uint16,
        (_, ComponentType::UINT32) => Scalar::Uint32,
        (_, ComponentType::UINT64) => Scalar::Uint64,
        (_, ComponentType::SINT16) => Scalar::Int16,
        (_, ComponentType::SINT32) => Scalar::Int32,
        (_, ComponentType::SINT64) => Scalar::Int64,
        (_, ComponentType::FLOAT16) => Scalar::Float16,
        (_, ComponentType::FLOAT32) => Scalar::Float32,
        (_, ComponentType::FLOAT64) => Scalar::Float64,
        _ => return None,
    })
}
