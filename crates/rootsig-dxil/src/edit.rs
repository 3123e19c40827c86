//! Edits to a container's root signature. Every other part is kept byte for byte.
//!
//! An edited container gets the kind of digest that it had. So only a valid one is signed again:
//! signing a shader that was never validated would vouch for it.

use rootsig::RootSignature;
use rootsig::container::{Container, Digest, Part};
use rootsig::sort::StableSort;

use crate::fxc;

/// The container's RTS0 part as it stands, in a container of its own; `None` if it has none.
pub fn extract(container: &Container<'_>, digest: Digest) -> Option<Vec<u8>> {
    Some(Container::new(vec![container.part(Part::RTS0)?]).to_bytes(digest))
}

/// The container without a root signature.
pub fn strip(container: &Container<'_>) -> Vec<u8> {
    let mut parts = container.parts.clone();
    parts.retain(|part| part.name != Part::RTS0);
    Container::new(parts).to_bytes(container.digest())
}

/// The container with this signature and no other, [placed](set_part) as its compiler would. It is
/// not verified here.
pub fn attach(container: &Container<'_>, signature: &RootSignature) -> Vec<u8> {
    let rts0 = signature.rts0();
    let mut parts = container.parts.clone();
    set_part(&mut parts, Part::new(Part::RTS0, &rts0));
    Container::new(parts).to_bytes(container.digest())
}

/// Puts a part last, in place of any of its name, as FXC does. In DXC's containers private data
/// stays behind it, since that can have any length and would put the part out of line.
pub fn set_part<'a>(parts: &mut Vec<Part<'a>>, new: Part<'a>) {
    parts.retain(|part| part.name != new.name);
    parts.push(new);
    if !parts.iter().any(|part| fxc::PROGRAM_PARTS.contains(&part.name)) {
        parts.stable_sort_by_key(|part| part.name == *b"PRIV");
    }
}
