//! Whether a stage reads what the stage before it writes.
//!
//! Stages link by row and component, and nothing resolves names at run time (Direct3D 11.3
//! functional specification, 4.4.3.2). Only a mesh shader links by semantic (MeshShader.md).

use std::collections::HashMap;

use rootsig::diagnostic::{Code, Diagnostic, Span};
use rootsig::limits::MAX_DIAGNOSTICS;
use rootsig::text::{listed, nearest, quote};

use crate::buffer::Scalar;
use crate::module::Shader;
use crate::pack::{SemanticKind, Side};
use crate::stage::Stage;
use crate::varying::{Io, Varying};

/// One of a shader's varyings: its signature, and an index into those that are known there.
pub type VaryingId = (Side, usize);

/// A way in which two stages do not fit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mismatch {
    /// What is wrong, and what would fix it.
    pub diagnostic: Diagnostic,
    /// What the later stage reads, unless it lacks that.
    pub input: Option<VaryingId>,
    /// What the earlier stage writes, unless it lacks that.
    pub output: Option<VaryingId>,
}

/// Every reason why `reader` could not follow `writer` in a pipeline. Each comes with what messages
/// call its file. What is not known of either is taken to fit.
///
/// ```
/// use rootsig_shader::pack::Side;
/// use rootsig_shader::{Io, Scalar, Shader, Stage, Varying, link};
///
/// let (mut vertex, mut pixel) = (Shader::new(Some(Stage::Vertex)), Shader::new(Some(Stage::Pixel)));
/// vertex.io = Some(Io::default());
/// let inputs = &mut pixel.io.insert(Io::default())[Side::Input];
/// inputs.known.push(Varying::new("FOG", 0, Scalar::Float32, 1));
///
/// let mismatches = link((&vertex, "vs.dxil"), (&pixel, "ps.dxil"));
/// assert!(mismatches[0].diagnostic.message.contains("reads `FOG`"));
/// ```
pub fn link(writer: (&Shader, &str), reader: (&Shader, &str)) -> Vec<Mismatch> {
    let link = |written: &'static [Side], read: &'static [Side]| {
        let (writer, reader) = (End::new(writer, written)?, End::new(reader, read)?);
        Some(Link::new(writer, reader).mismatches())
    };
    let links = match (writer.0.stage, reader.0.stage) {
        (Some(Stage::Mesh), _) => {
            [link(&[Side::Output, Side::PatchOrPrimitive], &[Side::Input]), None]
        }
        (_, Some(Stage::Domain)) => [
            link(&[Side::Output], &[Side::Input]),
            link(&[Side::PatchOrPrimitive], &[Side::PatchOrPrimitive]),
        ],
        _ => [link(&[Side::Output], &[Side::Input]), None],
    };
    links.into_iter().flatten().flatten().collect()
}

#[derive(Clone, Copy)]
struct Declared<'a> {
    id: VaryingId,
    varying: &'a Varying,
}

/// What one shader has at its end of a link.
struct End<'a> {
    shader: &'a Shader,
    file: &'a str,
    stage: Stage,
    io: &'a Io,
    sides: &'static [Side],
    all: Vec<Declared<'a>>,
    by_semantic: HashMap<(String, u32), Declared<'a>>,
}

impl<'a> End<'a> {
    fn new((shader, file): (&'a Shader, &'a str), sides: &'static [Side]) -> Option<Self> {
        let (stage, io) = (shader.stage?, shader.io.as_ref()?);
        let in_side = |&side: &Side| {
            let known = io[side].known.iter().enumerate();
            known.map(move |(index, varying)| Declared { id: (side, index), varying })
        };
        // Direct3D matches stream 0, whichever is rasterized.
        let all: Vec<_> =
            sides.iter().flat_map(in_side).filter(|it| it.varying.stream == 0).collect();
        let by_semantic = all.iter().map(|&it| (key(it.varying), it)).collect();
        Some(Self { shader, file, stage, io, sides, all, by_semantic })
    }

    fn find(&self, other: &Varying) -> Option<Declared<'a>> {
        self.by_semantic.get(&key(other)).copied()
    }

    fn surely_lacks(&self, other: &Varying) -> bool {
        self.find(other).is_none()
            && !self.sides.iter().any(|&side| self.io[side].may_hide(&other.semantic))
    }

    /// Whether it must be compiled with `-enable-16bit-types`, which the other is not known to be.
    fn is_narrower_than(&self, other: &Self) -> bool {
        self.all.iter().any(|it| it.varying.scalar.bytes() == 2)
            && other.all.iter().any(|it| it.varying.may_narrow)
    }

    fn subject(&self) -> String {
        self.shader.subject(self.file)
    }

    /// What its varyings are called, such as `inputs`.
    fn plural(&self) -> String {
        format!("{}s", self.sides[0].noun(Some(self.stage)))
    }
}

fn key(varying: &Varying) -> (String, u32) {
    (varying.semantic.to_ascii_uppercase(), varying.index)
}

struct Link<'a> {
    writer: End<'a>,
    reader: End<'a>,
    /// Whether source was read with wider types than the other stage shows that it will get.
    is_width_unsure: bool,
}

impl<'a> Link<'a> {
    fn new(writer: End<'a>, reader: End<'a>) -> Self {
        let is_width_unsure = writer.is_narrower_than(&reader) || reader.is_narrower_than(&writer);
        Self { writer, reader, is_width_unsure }
    }

    fn mismatches(&self) -> Vec<Mismatch> {
        let of_inputs =
            self.reader.all.iter().filter_map(|&input| match self.writer.find(input.varying) {
                Some(output) => self.other_type(output, input),
                None => self.unwritten(input),
            });
        let of_outputs = self.writer.all.iter().filter_map(|&output| self.unread(output));
        let mut all: Vec<_> = of_inputs.chain(of_outputs).take(MAX_DIAGNOSTICS).collect();
        // Each of those moves what is declared after it.
        if all.is_empty() && self.has_comparable_rows() {
            all.extend(self.other_place());
        }
        all
    }

    /// A pipeline has one compiler, so source beside FXC's shader will not get DXC's rows.
    fn has_comparable_rows(&self) -> bool {
        self.writer.stage != Stage::Mesh
            && self.writer.io.is_from_fxc == self.reader.io.is_from_fxc
            && !self.is_width_unsure
    }

    fn unwritten(&self, input: Declared) -> Option<Mismatch> {
        let Self { writer, reader, .. } = self;
        if self.is_generated(input.varying) || !writer.surely_lacks(input.varying) {
            return None;
        }
        let label = input.varying.label();
        let message = format!(
            "{} reads {}{}, which {} does not write",
            reader.subject(),
            quote(&label),
            in_place(input.varying),
            writer.subject()
        );
        let spare = writer.all.iter().filter(|it| reader.find(it.varying).is_none());
        let spare: Vec<_> = spare.map(|it| (it.varying.label(), *it)).collect();
        let is_in_its_place = |(_, Declared { varying, .. }): &&(_, Declared)| {
            varying.start.is_some_and(|start| Some(start) == input.varying.start)
                && SemanticKind::of_name(&varying.semantic)
                    == SemanticKind::of_name(&input.varying.semantic)
        };
        let meant = nearest(&label, spare.iter().map(|it| (&*it.0, it)))
            .or_else(|| spare.iter().find(is_in_its_place).filter(|_| writer.stage != Stage::Mesh));
        let advice = match meant {
            Some((name, output)) => {
                format!("did you mean {}{}?", quote(name), in_place(output.varying))
            }
            None => {
                format!("add it to the {} shader's {}, or remove it", writer.stage, writer.plural())
            }
        };
        Some(mismatch(
            "is read, but never written",
            message,
            advice,
            meant.map(|it| it.1),
            Some(input),
        ))
    }

    /// Whether the system gives an input its value if no stage does.
    fn is_generated(&self, input: &Varying) -> bool {
        use SemanticKind as K;
        let is_pixel = self.reader.stage == Stage::Pixel;
        match K::of_name(&input.semantic) {
            Some(K::PRIMITIVE_ID) => !matches!(self.writer.stage, Stage::Geometry | Stage::Mesh),
            Some(K::IS_FRONT_FACE | K::SAMPLE_INDEX | K::BARYCENTRICS | K::SHADING_RATE) => {
                is_pixel
            }
            Some(K::COVERAGE | K::INNER_COVERAGE | K::CULL_PRIMITIVE | K::VIEW_ID) | None => true,
            Some(_) => false,
        }
    }

    fn unread(&self, output: Declared) -> Option<Mismatch> {
        if self.reader.stage != Stage::Domain || !self.reader.surely_lacks(output.varying) {
            return None;
        }
        let message = format!(
            "{} does not declare {}, which {} writes{}",
            self.reader.subject(),
            quote(&output.varying.label()),
            self.writer.subject(),
            in_place(output.varying)
        );
        let advice = format!(
            "a domain shader must declare all that the hull shader writes; add it to its {}",
            self.reader.plural()
        );
        Some(mismatch("is written, but not declared", message, advice, Some(output), None))
    }

    fn other_type(&self, output: Declared, input: Declared) -> Option<Mismatch> {
        let (written, read) = (output.varying, input.varying);
        let scalar = |it: &Varying| match it.scalar {
            wide if !(it.may_narrow && self.is_width_unsure) => wide,
            Scalar::MinInt16 => Scalar::Int16,
            Scalar::MinUint16 => Scalar::Uint16,
            _ => Scalar::Float16,
        };
        let may_read_fewer = self.writer.stage != Stage::Mesh && self.reader.stage != Stage::Domain;
        if scalar(written) == scalar(read)
            && (read.cols == written.cols || read.cols < written.cols && may_read_fewer)
        {
            return None;
        }
        let message = format!(
            "{} reads {} as `{}`{}, but {} writes `{}`{}",
            self.reader.subject(),
            quote(&read.label()),
            read.data_type(),
            in_place(read),
            self.writer.subject(),
            written.data_type(),
            in_place(written)
        );
        Some(mismatch(
            "is read as another type",
            message,
            "give both the same type".to_owned(),
            Some(output),
            Some(input),
        ))
    }

    /// The first input that is not where it is written. The rest most likely have the same cause.
    fn other_place(&self) -> Option<Mismatch> {
        let mut moved =
            self.pairs().filter(|(output, input)| is_moved(output.varying, input.varying));
        let (output, input) = moved.next()?;
        let message = format!(
            "{} reads {}{}, but {} writes it{}",
            self.reader.subject(),
            quote(&input.varying.label()),
            in_place(input.varying),
            self.writer.subject(),
            in_place(output.varying)
        );
        let mut found = mismatch(
            "is not read where it is written",
            message,
            self.way_to_align(output, input),
            Some(output),
            Some(input),
        );
        let others = listed(moved.map(|(_, input)| quote(&input.varying.label())));
        found
            .diagnostic
            .notes
            .extend((!others.is_empty()).then(|| format!("also out of place: {others}")));
        Some(found)
    }

    /// Each output that is read, with its input, in the order of the inputs.
    fn pairs(&self) -> impl Iterator<Item = (Declared<'a>, Declared<'a>)> {
        self.reader.all.iter().filter_map(|&input| Some((self.writer.find(input.varying)?, input)))
    }

    fn way_to_align(&self, output: Declared, input: Declared) -> String {
        let Self { writer, reader, .. } = self;
        let label = |it: Declared| quote(&it.varying.label());
        let (stage, inputs) = (reader.stage, reader.plural());
        let last_read = self.pairs().map(|(output, _)| output.id.1).max().unwrap_or(0);
        let before = writer.all.iter().take_while(|it| it.id.1 < last_read);
        let left_out =
            listed(before.filter(|it| reader.find(it.varying).is_none()).map(|&it| label(it)));
        let is_in_order = self.pairs().map(|(output, _)| output.id.1).is_sorted();
        let mut earlier = reader.all.iter().take_while(|it| it.id.1 < input.id.1);
        let generated =
            earlier.find(|it| it.varying.start.is_some() && writer.find(it.varying).is_none());
        let cut_short = self.pairs().find(|(whole, part)| {
            part.varying.cols < whole.varying.cols && whole.id.1 < output.id.1
        });
        if !is_in_order {
            let order = listed(
                writer.all.iter().take_while(|it| it.id.1 <= last_read).map(|&it| label(it)),
            );
            format!(
                "declare the {stage} shader's {inputs} in the {} shader's order: {order}",
                writer.stage
            )
        } else if !left_out.is_empty() {
            format!(
                "declare {left_out} among the {stage} shader's {inputs} too, in the same order, even if unused"
            )
        } else if let Some(&generated) = generated {
            format!("declare {} after the other {inputs}, since it takes a place", label(generated))
        } else if let Some((whole, _)) = cut_short {
            format!(
                "declare {} as `{}` in both, since what follows it moves up",
                label(whole),
                whole.varying.data_type()
            )
        } else {
            "give both stages the same interpolation modifiers, compiler and packing option"
                .to_owned()
        }
    }
}

fn is_moved(output: &Varying, input: &Varying) -> bool {
    let place = |it: &Varying| Some((it.start?.0, it.components()?));
    place(output).zip(place(input)).is_some_and(|((row, written), (its_row, read))| {
        row != its_row || read.start < written.start || read.end > written.end
    })
}

fn in_place(varying: &Varying) -> String {
    varying.place().map(|place| format!(" in {place}")).unwrap_or_default()
}

/// `fault` follows the semantic in the title.
fn mismatch(
    fault: &str,
    message: String,
    advice: String,
    output: Option<Declared>,
    input: Option<Declared>,
) -> Mismatch {
    let mut diagnostic =
        Diagnostic::new(Code::StageMismatch, Span::WHOLE, format!("{message}; {advice}"));
    diagnostic.title = input.or(output).map(|it| format!("{} {fault}", quote(&it.varying.label())));
    Mismatch { diagnostic, input: input.map(|it| it.id), output: output.map(|it| it.id) }
}
