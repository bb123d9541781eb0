//! JSON Lines: one object a row.

use std::io::{self, Write};

use serde::Serializer;

use crate::table::Table;

pub(super) fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    super::rows_in_order(table, out, |row, bytes| {
        let cells = table.names().zip(table.row(row));
        serde_json::Serializer::new(&mut *bytes).collect_map(cells).expect("keys are text, and memory takes any write");
        bytes.push(b'\n');
    })
}
