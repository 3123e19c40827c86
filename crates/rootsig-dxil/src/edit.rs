//! Edits to a container's root signature. Every other part is kept byte for byte.
//!
//! An edited container gets the kind of digest that it had. So only a valid one is signed again:
//! signing a shader that was never validated would vouch for it.

use rootsig::RootSignature;
use rootsig::container::{Container, Digest, Part};

/// The container's RTS0 part as it stands, in a container of its own; `None` if it has none.
pub fn extract(container: &Container<'_>, digest: Digest) -> Option<Vec<u8>> {
    Some(Container::new(vec![container.part(Part::RTS0)?]).to_bytes(digest))
}

/// The container without a root signature.
pub fn strip(container: &Container<'_>) -> Vec<u8> {
    with_rts0(container, None)
}

/// The container with this signature and no other. It is not verified here.
///
/// The signature comes last, but for a PRIV part there, whose size need not be a multiple of 4.
pub fn attach(container: &Container<'_>, signature: &RootSignature) -> Vec<u8> {
    with_rts0(container, Some(&signature.rts0()))
}

fn with_rts0(container: &Container, rts0: Option<&[u8]>) -> Vec<u8> {
    let mut parts = container.parts.clone();
    parts.retain(|part| part.name != Part::RTS0);
    let private = parts.pop_if(|part| part.name == *b"PRIV");
    parts.extend(rts0.map(|data| Part::new(Part::RTS0, data)));
    parts.extend(private);
    Container::new(parts).to_bytes(container.digest())
}
