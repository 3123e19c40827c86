use super::metadata::{self, Definitions, Flaw, Operand, Tuple, Value};
use super::{LIST, operands, tag};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::error::{Error, check_size};
use crate::forms::{ELEMENTS_PER_SIGNATURE, Named, too_many_elements};
use crate::limits::MAX_ELEMENTS_IN_FILE;
use crate::model::{RootElement, Version};
use crate::options::Options;
use crate::schema::{Field, FieldSet, Shape, Values};
use crate::signature::Draft;
use crate::text::{count, one_of, quote};

/// More than a message quotes.
const EXCERPT_BYTES: usize = 400;

/// Reads the signature of each function in a module's text.
pub fn llvm_ir(text: &str, options: &Options) -> Result<Vec<Named>, Error> {
    check_size(text.len())?;
    let definitions = metadata::definitions(text);
    let list = match definitions.get(LIST) {
        Some(list) => list.as_ref().map_err(|&flaw| unusable(text, LIST, flaw))?,
        None => return Ok(Vec::new()),
    };
    let mut nodes_read = 0;
    let read = |entry: &Operand| {
        let draft = Draft::new(options.target.unwrap_or_default(), options);
        let mut reader = MetadataReader {
            text,
            definitions: &definitions,
            draft,
            nodes_read: ELEMENTS_PER_SIGNATURE,
        };
        let (name, span) = reader.entry(entry).unwrap_or((None, entry.span));
        nodes_read += reader.nodes_read;
        if nodes_read > MAX_ELEMENTS_IN_FILE {
            return Err(too_many_elements(span));
        }
        Ok(Named { name, span, signature: reader.draft.finish() })
    };
    list.operands.iter().map(read).collect()
}

fn unusable(text: &str, name: &str, flaw: Flaw) -> Diagnostic {
    let (span, problem) = match flaw {
        Flaw::Repeated(span) => (span, "is defined twice; keep one".to_owned()),
        Flaw::NotATuple(span) => {
            (span, format!("must be a tuple, `!{{a, b}}`; found {}", excerpt(text, span)))
        }
    };
    Diagnostic::new(Code::Malformed, span, format!("`!{name}` {problem}"))
}

/// The text at `span`, for a message. Only its start is looked at, however often it is shared.
fn excerpt(text: &str, span: Span) -> String {
    let found = &text[span.range()];
    if found.is_empty() {
        "the end".to_owned()
    } else {
        quote(&found[..found.floor_char_boundary(EXCERPT_BYTES)])
    }
}

struct MetadataReader<'a, 'o> {
    text: &'a str,
    definitions: &'a Definitions<'a>,
    draft: Draft<'o>,
    nodes_read: usize,
}

impl<'a> MetadataReader<'a, '_> {
    /// Reads `!{function, elements, version}`, and returns the function's name and the place.
    fn entry(&mut self, entry: &'a Operand<'a>) -> Option<(Option<String>, Span)> {
        let entry = self.tuple(entry)?;
        // Before LLVM 21 there was no version.
        let ([function, elements] | [function, elements, _]) = &entry.operands[..] else {
            return self.expected("a function, a list of elements and a version", entry.span);
        };
        let name = match function.value {
            Value::Function(name) => Some(demangle(name).to_owned()),
            Value::Null => None,
            _ => self.expected("a function or `null`", function.span),
        };
        if let Some(version) = entry.operands.get(2) {
            let known = self.integer(version).and_then(|word| {
                Version::from_word(word)
                    .or_else(|| self.expected("version 1, 2 or 3", version.span))
            });
            let Some(known) = known else { return Some((name, entry.span)) };
            self.draft.description.version = known;
        }
        for element in self.tuple(elements).map_or(&[][..], |list| &list.operands) {
            if self.draft.is_full() {
                break;
            }
            self.element(element, Shape::TOP_LEVEL);
        }
        Some((name, entry.span))
    }

    fn element(&mut self, reference: &'a Operand<'a>, shapes: &[Shape]) -> Option<()> {
        let node = self.tuple(reference)?;
        let shape = match node.operands.first() {
            Some(Operand { value: Value::String(found), .. }) => {
                shapes.iter().find(|&&shape| tag(shape) == *found)
            }
            _ => None,
        };
        let Some(&shape) = shape else {
            let tags: Vec<String> =
                shapes.iter().map(|&shape| format!("!\"{}\"", tag(shape))).collect();
            let span = node.operands.first().map_or(node.span, |operand| operand.span);
            return self.expected(&one_of(tags.iter().map(String::as_str)), span);
        };

        let fields = operands(shape);
        let values = &node.operands[1..];
        let fits = match shape {
            Shape::Table => !values.is_empty(),
            // LLVM 21 has no sampler flags.
            Shape::Sampler => (fields.len() - 1..=fields.len()).contains(&values.len()),
            _ => values.len() == fields.len(),
        };
        if !fits {
            let names = fields.iter().map(|field| field.name()).collect::<Vec<_>>().join(", ");
            return self.expected(
                &format!("{} after the tag ({names})", count(fields.len(), "operand")),
                node.span,
            );
        }

        let mut element = self.draft.blank(shape);
        let mut doubts = FieldSet::default();
        if let RootElement::DescriptorTable(table) = &mut element {
            for range in &values[1..] {
                match self.element(range, &Shape::RANGES) {
                    Some(()) => table.num_clauses += 1,
                    None => doubts = FieldSet::ALL,
                }
                if self.draft.is_full() {
                    return None;
                }
            }
        }
        for (&field, operand) in fields.iter().zip(values) {
            match self.value(field, operand) {
                Some(word) => element.set(field, word),
                None => doubts.insert(field),
            }
            self.draft.places.mark(field, element.get(field), operand.span);
        }
        self.draft.push(element, node.span, doubts);
        Some(())
    }

    fn tuple(&mut self, operand: &'a Operand<'a>) -> Option<&'a Tuple<'a>> {
        self.nodes_read += 1;
        let name = match &operand.value {
            Value::Tuple(tuple) => return Some(tuple),
            Value::Reference(name) => name,
            _ => return self.expected("a node such as `!1`", operand.span),
        };
        self.draft.misread(match self.definitions.get(name) {
            Some(Ok(tuple)) => return Some(tuple),
            Some(Err(flaw)) => unusable(self.text, name, *flaw),
            None => Diagnostic::new(
                Code::Malformed,
                operand.span,
                format!("{} is not defined", quote(&format!("!{name}"))),
            ),
        });
        None
    }

    fn value(&mut self, field: Field, operand: &Operand) -> Option<u32> {
        let Values::Float = field.values() else { return self.integer(operand) };
        let value = match operand.value {
            Value::Constant("float", text) => float(text),
            _ => None,
        };
        value.map(f32::to_bits).or_else(|| self.expected("a `float` constant", operand.span))
    }

    fn integer(&mut self, operand: &Operand) -> Option<u32> {
        let value = match operand.value {
            Value::Constant("i32", text) => {
                text.parse().ok().or_else(|| text.parse().ok().map(i32::cast_unsigned))
            }
            _ => None,
        };
        value.or_else(|| self.expected("an `i32` constant", operand.span))
    }

    fn expected<T>(&mut self, what: &str, span: Span) -> Option<T> {
        let message = format!("expected {what} in LLVM IR, found {}", excerpt(self.text, span));
        self.draft.misread(Diagnostic::new(Code::Malformed, span, message));
        None
    }
}

/// Reads a decimal, the bits of an equal `f64` after `0x`, or LLVM 23's own bits after `f0x`.
fn float(text: &str) -> Option<f32> {
    if let Some(bits) = text.strip_prefix("f0x") {
        return u32::from_str_radix(bits, 16).ok().map(f32::from_bits);
    }
    let Some(bits) = text.strip_prefix("0x") else {
        return text.parse().ok().filter(|value: &f32| value.is_finite());
    };
    let wide = f64::from_bits(u64::from_str_radix(bits, 16).ok()?);
    (f64::from(wide as f32) == wide || wide.is_nan()).then_some(wide as f32)
}

/// The name in source of a function outside any namespace: `main` for `_Z4mainv`.
fn demangle(symbol: &str) -> &str {
    let plain = symbol.strip_prefix("_Z").and_then(|rest| {
        let (length, name) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        name.get(..length.parse().ok()?)
    });
    plain.unwrap_or(symbol)
}
