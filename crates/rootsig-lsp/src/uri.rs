//! URIs to paths.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use serde_json::Value;

/// The path of a `file:` URI. Any other, such as an untitled buffer's, stands for itself.
pub(crate) fn to_path(uri: &str) -> PathBuf {
    let Some(rest) = uri.strip_prefix("file:") else { return uri.into() };
    let rest = percent_decode_str(rest).decode_utf8_lossy();
    let path = rest
        .strip_prefix("//localhost")
        .or_else(|| rest.strip_prefix("//"))
        .filter(|path| path.starts_with('/'))
        .unwrap_or(&rest);
    match path.as_bytes() {
        // Editors disagree on a drive letter's case.
        [b'/', drive, b':', ..] if drive.is_ascii_alphabetic() => {
            let root = if cfg!(windows) { "" } else { "/" };
            format!("{root}{}{}", drive.to_ascii_lowercase() as char, &path[2..]).into()
        }
        _ => path.into(),
    }
}

/// The editor's folders, from the parameters of `initialize`.
pub(crate) fn workspace_folders(params: &Value) -> Vec<PathBuf> {
    let listed = params["workspaceFolders"].as_array().into_iter().flatten();
    let uris = listed.map(|folder| &folder["uri"]).chain([&params["rootUri"]]);
    uris.filter_map(Value::as_str).map(to_path).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use rootsig::text::uri::from_path;

    use super::*;

    #[test]
    fn spellings_of_one_windows_path_agree() {
        let path = to_path("file:///c%3A/My%20Game/%C3%A9.hlsl");
        assert_eq!(path, to_path("file:///C:/My Game/é.hlsl"));
        assert_eq!(from_path(&path), "file:///c:/My%20Game/%C3%A9.hlsl");
    }

    #[test]
    fn a_share_keeps_its_server() {
        assert_eq!(
            from_path(&to_path("file://build/shaders/a.hlsl")),
            "file://build/shaders/a.hlsl"
        );
        assert_eq!(to_path("file://localhost/a.hlsl"), Path::new("/a.hlsl"));
    }
}
