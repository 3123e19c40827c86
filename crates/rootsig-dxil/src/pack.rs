//! Packs a compiled shader's inputs and outputs afresh, with `rootsig-shader`'s packer.

use rootsig::Error;
use rootsig::container::Container;
use rootsig::diagnostic::Code;
pub use rootsig_shader::pack::{Element, Interface, Packed, Packing, Place, Side, Strategy};

use crate::codes::{MinPrecision, SemanticKind};
use crate::error::error;
use crate::io::IoSignature;
use crate::psv::{self, Psv};

/// The elements that a compiled shader declares.
pub fn interface_of(container: &Container<'_>) -> Result<Interface, Error> {
    let Some(psv) = Psv::of(container)?.filter(|psv| psv.version > 0) else {
        return Err(error(
            Code::Unpackable,
            "the container does not list its elements, \
                 which takes a PSV0 part of version 1 or later",
        ));
    };
    // Only the signature parts tell `min16float` from `float16_t`, and no shader has both.
    let mut has_min_precision = true;
    for part in IoSignature::NAMES.into_iter().filter_map(|name| container.part(name)) {
        let entries = IoSignature::read(part)?.entries;
        has_min_precision &= !entries
            .iter()
            .any(|it| it.component_type.bits() == 16 && it.min_precision == MinPrecision::DEFAULT);
    }
    let element = |it: &psv::Element| {
        let is_arbitrary = it.kind == SemanticKind::ARBITRARY;
        let semantic = if is_arbitrary { it.name.clone() } else { it.kind.hlsl_name() };
        let mut element = Element::new(semantic, it.cols);
        element.index = it.indices.first().copied().unwrap_or(0);
        element.rows = it.indices.len() as u32;
        element.component_type = it.component_type;
        element.has_min_precision = has_min_precision && it.component_type.bits() == 16;
        element.interpolation = Some(it.interpolation);
        element.stream = it.stream;
        element
    };
    let stage = psv.stage.stage();
    let unknown = || error(Code::Unpackable, format!("the stage is {stage}, which is unknown"));
    let mut interface = Interface::new(stage.model().ok_or_else(unknown)?);
    for (side, list) in
        Side::ALL.into_iter().zip([&psv.input, &psv.output, &psv.patch_or_primitive])
    {
        interface.side_mut(side).extend(list.iter().map(element));
    }
    Ok(interface)
}
