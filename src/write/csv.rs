//! Delimited text, as RFC 4180 has it but with bare line feeds.

use std::io::{self, Write};

use crate::table::{Table, Value, marks_missing, needs_guard};

pub(super) fn write(table: &Table, delimiter: u8, out: &mut dyn Write) -> io::Result<()> {
    let mut header = Vec::new();
    line(table.names().map(Value::Text), delimiter, &mut header);
    out.write_all(&header)?;
    super::rows_in_order(table, out, |row, bytes| line(table.row(row), delimiter, bytes))
}

fn line<'t>(values: impl Iterator<Item = Value<'t>>, delimiter: u8, bytes: &mut Vec<u8>) {
    for value in values {
        match value {
            Value::Missing => {}
            Value::Text(text) => cell(text, delimiter, bytes),
            Value::List(texts) => cell(&texts.join("; "), delimiter, bytes),
            Value::Integer(number) => bytes.extend(itoa::Buffer::new().format(number).as_bytes()),
            Value::Float(number) => bytes.extend(zmij::Buffer::new().format(number).as_bytes()),
            Value::Single(number) => bytes.extend(zmij::Buffer::new().format(number).as_bytes()),
            Value::Bool(yes) => bytes.extend(if yes { &b"true"[..] } else { b"false" }),
        }
        bytes.push(delimiter);
    }
    bytes.pop();
    bytes.push(b'\n');
}

fn cell(text: &str, delimiter: u8, bytes: &mut Vec<u8>) {
    let guard = if needs_guard(text) { "'" } else { "" };
    // Bare, an id such as NA would be read back as a missing value.
    if marks_missing(text) || text.bytes().any(|byte| byte == delimiter || matches!(byte, b'"' | b'\n' | b'\r')) {
        bytes.extend(["\"", guard, &text.replace('"', "\"\""), "\""].concat().as_bytes());
    } else {
        bytes.extend(guard.as_bytes());
        bytes.extend(text.as_bytes());
    }
}
