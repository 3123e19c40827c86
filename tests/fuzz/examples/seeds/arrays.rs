//! A blob as the tools write it in C.

pub fn headers(blob: &[u8]) -> [String; 4] {
    let list = |spell: fn(&u8) -> String| blob.iter().map(spell).collect::<Vec<_>>().join(", ");
    let decimal = list(u8::to_string);
    let hex = list(|byte| format!("{byte:#04x}"));
    let signed = list(|byte| byte.cast_signed().to_string());
    let words = blob.as_chunks().0.iter().map(|&word| format!("{:#x}U,", u32::from_le_bytes(word)));
    let words: String = words.collect();
    [
        format!("#if 0\n; a listing {{ 1 }}\n#endif\nconst BYTE g_main[] =\r\n{{ {decimal} }};\n"),
        format!("unsigned char a[] = {{{hex}}};\nunsigned int a_len = {};\n", blob.len()),
        format!(
            "alignas(4) static const DWORD b[] /* words */ {{ {words} }}; // \"text\"\n\
             std::array<char, {}> c = {{{{ {signed} }}}};\n",
            blob.len()
        ),
        hex,
    ]
}
