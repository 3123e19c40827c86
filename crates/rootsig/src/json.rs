//! Reads JSON so that its errors have places.

use serde::Deserialize;

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::error::Error;
use crate::text::quote;

/// Parses a whole text. An error is at its place, and names the value that is wrong.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Error> {
    let mut json = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut json).map_err(|error| {
        let path = error.path().iter().next().map(|_| error.path().to_string());
        malformed(text, path, error.inner())
    })?;
    json.end().map_err(|error| malformed(text, None, &error))?;
    Ok(value)
}

fn malformed(text: &str, path: Option<String>, error: &serde_json::Error) -> Error {
    let (line, column) = (error.line(), error.column());
    // serde_json ends lines at LF only, and its columns count bytes.
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let span = Span::at(text.floor_char_boundary(start + column.saturating_sub(1)));
    let problem = match error.is_eof() {
        true => "the text ends too soon".to_owned(),
        false => error.to_string().replace(&format!(" at line {line} column {column}"), ""),
    };
    let path = path.filter(|_| error.is_data()).map(|path| format!(" in {}", quote(&path)));
    let message = format!("malformed JSON{}: {problem}", path.unwrap_or_default());
    Diagnostic::new(Code::Malformed, span, message).into()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    fn problem(text: &str) -> (usize, String) {
        let error = super::parse::<BTreeMap<String, Vec<bool>>>(text).unwrap_err();
        let diagnostic = &error.diagnostics()[0];
        (diagnostic.place.start(), diagnostic.message.clone())
    }

    #[test]
    fn a_wrong_value_has_its_place_and_its_path() {
        let message = "malformed JSON in `é[1]`: invalid type: integer `7`, expected a boolean";
        assert_eq!(problem("{\r\n\"é\": [true, 7]}"), (16, message.to_owned()));
    }

    #[test]
    fn wrong_syntax_has_its_place() {
        assert_eq!(problem("{} 1"), (3, "malformed JSON: trailing characters".to_owned()));
        assert_eq!(problem("{\"a\": ["), (6, "malformed JSON: the text ends too soon".to_owned()));
    }
}
