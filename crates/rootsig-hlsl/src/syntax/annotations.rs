//! Reads attributes, and what follows a `:`: registers, offsets, widths and semantics.

use rootsig_shader::{ROW_BYTES, Stage};

use super::constant::constant;
use super::cursor::Cursor;
use crate::ast::{Annotations, Attributes, Register};
use crate::options::stage_of_prefix;

/// The attributes before a declaration.
#[derive(Default)]
pub(super) struct Attributed {
    pub attributes: Attributes,
    /// What `patchconstantfunc` names.
    pub patch_function: Option<String>,
}

impl Attributed {
    pub fn read(&mut self, cursor: &mut Cursor) {
        while let Some(inside) = cursor.group("[") {
            self.attributes.are_doubtful |= !inside.is_sure();
            for mut attribute in inside.list() {
                let Some(name) = attribute.name() else { continue };
                let text = attribute.group("(").and_then(|mut arguments| arguments.string());
                self.add(&name.text.to_ascii_lowercase(), text);
            }
        }
    }

    fn add(&mut self, name: &str, text: Option<String>) {
        let attributes = &mut self.attributes;
        let known = attributes.stage;
        let stage = match name {
            "rootsignature" => return attributes.has_signature = true,
            "clipplanes" => return attributes.has_clip_planes = true,
            "shader" => {
                attributes.stage = text.as_deref().and_then(stage_named);
                return attributes.names_stage = true;
            }
            "patchconstantfunc" => {
                self.patch_function = text;
                Stage::Hull
            }
            "outputcontrolpoints" | "partitioning" => Stage::Hull,
            "maxvertexcount" => Stage::Geometry,
            "earlydepthstencil" => Stage::Pixel,
            "nodelaunch" | "nodeisprogramentry" => Stage::Node,
            // Each of the rest is shared by stages that have another attribute as well.
            "outputtopology" if known == Some(Stage::Domain) => Stage::Hull,
            "outputtopology" if matches!(known, None | Some(Stage::Compute)) => Stage::Mesh,
            "domain" if known.is_none() => Stage::Domain,
            "numthreads" if known.is_none() => Stage::Compute,
            _ => return,
        };
        if !attributes.names_stage {
            attributes.stage = Some(stage);
        }
    }
}

/// The stage in `[shader("…")]`, in any case.
fn stage_named(name: &str) -> Option<Stage> {
    Some(match name.to_ascii_lowercase().as_str() {
        "vertex" => Stage::Vertex,
        "hull" => Stage::Hull,
        "domain" => Stage::Domain,
        "geometry" => Stage::Geometry,
        "amplification" => Stage::Amplification,
        "mesh" => Stage::Mesh,
        "pixel" => Stage::Pixel,
        "compute" => Stage::Compute,
        "raygeneration" => Stage::RayGeneration,
        "intersection" => Stage::Intersection,
        "anyhit" => Stage::AnyHit,
        "closesthit" => Stage::ClosestHit,
        "miss" => Stage::Miss,
        "callable" => Stage::Callable,
        "node" => Stage::Node,
        _ => return None,
    })
}

/// `is_field` says whether a width can stand there.
pub(super) fn annotations(cursor: &mut Cursor, is_field: bool) -> Option<Annotations> {
    let mut found = Annotations::default();
    while cursor.eat(":") {
        let start = *cursor;
        if is_field && !(cursor.is_name(0) && matches!(cursor.text(1), "(" | ":")) {
            let words = cursor.until(&[",", ";", ":"]);
            // One name may be either, and only a width has a value.
            found.bits = Some(constant(words));
            found.semantic = start.is_name(0).then(|| start.text(0).into());
            continue;
        }
        let word = cursor.name()?;
        let spot = Some(word.spot);
        match (word.text, cursor.group("(")) {
            ("packoffset", Some(inside)) => found.offset = Some(packoffset(inside)?),
            ("register", Some(inside)) => {
                found.registers.push(Register { spot, ..register(inside).unwrap_or_default() });
            }
            (name, None) => found.semantic = Some(name.into()),
            // A ray payload's.
            ("read" | "write", Some(_)) => {}
            // A macro that is not defined.
            (_, Some(_)) => found.registers.push(Register { spot, ..Register::default() }),
        }
    }
    Some(found)
}

/// `c3`, or `c3.y`, in bytes.
fn packoffset(inside: Cursor) -> Option<u32> {
    let spelt: String = inside.rest.iter().map(|word| word.text).collect();
    let (row, component) = spelt.split_once('.').unwrap_or((&spelt, "x"));
    let (_, row) = slot(row).filter(|&(letter, _)| letter == 'c')?;
    let column = "xyzw".find(component).or("rgba".find(component))?;
    row.checked_mul(ROW_BYTES)?.checked_add(4 * column as u32)
}

fn register(inside: Cursor) -> Option<Register> {
    let mut register = Register { is_understood: true, ..Register::default() };
    for mut part in inside.list() {
        let word = part.name()?.text.to_ascii_lowercase();
        if let Some(space) = word.strip_prefix("space") {
            register.space = Some(space.parse().ok()?);
        } else if let Some(slot) = slot(&word) {
            register.slot = Some(slot);
            register.subscript = part.group("[").map(constant);
        } else {
            let mut pieces = word.split('_');
            register.stage = Some(stage_of_prefix(pieces.next()?)?);
            let mut number = || pieces.next()?.parse().ok();
            register.model = number().zip(number());
        }
        part.is_empty().then_some(())?;
    }
    (register.slot.is_some() || register.space.is_some()).then_some(register)
}

fn slot(word: &str) -> Option<(char, u32)> {
    let mut characters = word.chars();
    let letter = characters.next()?.to_ascii_lowercase();
    "bcistu".contains(letter).then_some((letter, characters.as_str().parse().ok()?))
}
