//! serde_json's errors, in the words of JSON rather than of Rust.

/// An error's offset in `text`, and its message.
pub fn problem(text: &str, error: &serde_json::Error) -> (usize, String) {
    let earlier_lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let line_start: usize = earlier_lines.map(str::len).sum();
    let offset = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
    let message = error.to_string();
    let problem = message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem);
    let problem = reword(problem).unwrap_or_else(|| problem.to_owned());
    (offset, format!("malformed JSON: {problem}"))
}

/// `None` if the problem reads well as it is.
fn reword(problem: &str) -> Option<String> {
    if let Some(what) = problem.strip_prefix("EOF while parsing ") {
        return Some(format!("the text ends before {what} is complete"));
    }
    if let Some(rest) = problem.strip_prefix("unknown variant ") {
        return Some(format!("unknown name {rest}"));
    }
    // What was found may be a string that holds these words too, so the last ones count.
    let (found, wanted) = problem.strip_prefix("invalid ")?.rsplit_once(", expected ")?;
    let found = match found.split_once(' ')? {
        ("length", length) => format!("a list of {length}"),
        (_, value) => json_words(value),
    };
    Some(format!("expected {}, found {found}", json_words(wanted)))
}

/// What serde calls a type or a value, as someone who writes JSON would say it.
fn json_words(words: &str) -> String {
    let whole_number = |most: u64| format!("a whole number from 0 to {most}");
    match words.split_once(' ').unwrap_or((words, "")) {
        ("u8", _) => whole_number(u8::MAX.into()),
        ("u16", _) => whole_number(u16::MAX.into()),
        ("u32", _) => whole_number(u32::MAX.into()),
        ("u64", _) => "a whole number".to_owned(),
        ("a", "boolean") => "`true` or `false`".to_owned(),
        ("a", "sequence") | ("sequence", _) => "a list".to_owned(),
        ("map" | "struct", _) => "an object".to_owned(),
        ("unit", "variant") => "a name alone".to_owned(),
        ("integer" | "boolean" | "string", value) => value.to_owned(),
        ("floating", value) => value.trim_start_matches("point ").to_owned(),
        _ => words.replace("an array of length", "a list of"),
    }
}

#[cfg(test)]
mod tests {
    use serde::de::DeserializeOwned;

    fn problem<T: DeserializeOwned>(text: &str) -> String {
        let error = serde_json::from_str::<T>(text).err().unwrap();
        super::problem(text, &error).1.replace("malformed JSON: ", "")
    }

    #[test]
    fn messages_name_no_rust_type() {
        assert_eq!(problem::<u8>("256"), "expected a whole number from 0 to 255, found `256`");
        assert_eq!(problem::<u64>("1.5"), "expected a whole number, found `1.5`");
        assert_eq!(problem::<bool>("[]"), "expected `true` or `false`, found a list");
        assert_eq!(problem::<Vec<u8>>("{}"), "expected a list, found an object");
        assert_eq!(problem::<[u8; 3]>("[1]"), "expected a list of 3, found a list of 1");
        assert_eq!(problem::<Vec<u8>>("[1"), "the text ends before a list is complete");
    }

    #[test]
    fn the_users_own_words_are_kept() {
        let problem = problem::<Vec<u8>>(r#""map, expected u8""#);
        assert_eq!(problem, r#"expected a list, found "map, expected u8""#);
    }
}
