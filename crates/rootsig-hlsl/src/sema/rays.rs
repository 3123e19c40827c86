//! The sizes in a ray tracing pipeline.

use rootsig_shader::{Shader, ShaderConfig};

use super::stride;
use super::types::{Resolver, Ty};
use crate::ast::number::Number;
use crate::ast::symbol::Symbol;
use crate::ast::{Constant, Function, Varying};

const TRIANGLE_ATTRIBUTES: Symbol = Symbol::of("BuiltInTriangleIntersectionAttributes");
const TRIANGLE_ATTRIBUTE_BYTES: u32 = 8;

pub(super) fn config(resolver: Resolver, name: &str, sizes: &[Constant; 2]) -> ShaderConfig {
    // A subobject is no item, so its names are looked up from the last that is outside any scope.
    let last = resolver.index.items().rev().find(|(_, item)| item.scope.is_empty());
    let [payload, attributes] =
        sizes.each_ref().map(|size| resolver.at(last?.0).value(size).and_then(Number::to_u32));
    ShaderConfig::new(name, payload, attributes)
}

/// Gives a shader the sizes of its payload and its attributes, and says whether they hold whatever
/// the profile and the compiler's arguments.
pub(super) fn add_sizes(resolver: Resolver, function: &Function, shader: &mut Shader) -> bool {
    let Some(stage) = shader.stage.filter(|it| it.has_ray_payload()) else { return true };
    let index = resolver.index;
    index.met_doubt.set(false);
    index.met_narrowing.set(false);
    let bytes = |it: &Varying| match resolver.resolve(&it.type_name) {
        Ty::Unknown if it.type_name.name.symbol == TRIANGLE_ATTRIBUTES => {
            Some(TRIANGLE_ATTRIBUTE_BYTES)
        }
        ty => Some(stride::of(resolver, &ty)?.bytes),
    };
    let payload = function.varyings.get(1);
    shader.payload_bytes = payload.and_then(bytes);
    shader.attribute_bytes =
        function.varyings.get(2).filter(|_| stage.has_hit_attributes()).and_then(bytes);
    if let Some(Ty::Record(id, _)) = payload.map(|it| resolver.resolve(&it.type_name)) {
        shader.has_payload_qualifiers = index.item(id).record().is_some_and(|it| it.is_ray_payload)
            && resolver.target.model.is_none_or(|model| model >= (6, 7));
    }
    !index.met_doubt.get() && !index.met_narrowing.get()
}
