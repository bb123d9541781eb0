use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::*;

const ROWS: [(&str, [f32; 2]); 6] = [
    ("Court", [9.0, 9.0]),
    ("Delhi", [0.5, -2.0]),
    ("court", [1.0, 0.25]),
    ("DELHI", [9.0, 9.0]),
    ("unused", [7.0, 1e-5]),
    ("café", [3.0, 4.0]),
];

fn read(name: &str, bytes: &[u8]) -> Result<WordVectors, ReadError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    read_word_vectors(&path, &["court", "delhi", "café", "at"])
}

fn text(header: &str, end: &str) -> String {
    header.to_owned() + &ROWS.map(|(word, [x, y])| format!("{word} {x} {y}{end}")).concat()
}

fn binary(end: &[u8]) -> Vec<u8> {
    let rows = ROWS.map(|(word, [x, y])| [word.as_bytes(), b" ", &x.to_le_bytes(), &y.to_le_bytes(), end].concat());
    [b"6 2\n".to_vec(), rows.concat()].concat()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_format_gives_the_same_vectors_whatever_its_name() {
    let vectors = vec![Some(vec![1.0, 0.25]), Some(vec![0.5, -2.0]), Some(vec![3.0, 4.0]), None];
    let expected = Ok(WordVectors { dimensions: 2, vectors });
    let files = [
        text("", "\n").into_bytes(),
        text("at name@domain.com 5 5\n. . . 6 6\n", "\n").into_bytes(),
        text("6 2\n", " \n").into_bytes(),
        text("\u{feff}6 2\r\n", "\r\n").into_bytes(),
        text("\n", "\n\n").replace(' ', "\t").into_bytes(),
        binary(b""),
        binary(b"\n"),
    ];
    for bytes in files {
        assert_eq!(read("v", &bytes), expected);
        assert_eq!(read("v", &gzipped(&bytes)), expected);
        assert_eq!(read("v.bin.gz", &gzipped(&bytes)), expected);
    }
    let wide: Vec<u8> = text("\u{feff}6 2\n", "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read("v.txt", &wide), expected);
}

#[test]
fn faults_are_named_with_their_place() {
    let (whole, packed) = (binary(b""), gzipped(text("", "\n").as_bytes()));
    let faults: [(&[u8], &str); 14] = [
        (b"", "it is empty"),
        (b"The appeal is dismissed.\n", "it is not a GloVe"),
        (b"\xba\x16\x4f\x2f\x0c\0\0\0", "use the .vec file"),
        (b"1 99999999999\n", "line 1: 99999999999 dimensions are over the limit"),
        (b"a 1 2\nb 1\nc 1 2\n", "line 2: expected 2 numbers after the word, and found 1"),
        (b"2 2\na 1 2 3\nb 1 2\n", "line 2: expected 2 numbers after the word, and found 3"),
        (b"a 1 2\nb 1", "found 1; the file may have been cut short"),
        (b"3 2\na 1 2\n", "line 3: it is cut short after 1 of 3 words"),
        (b"a 1 2\nb nan 2\n", "line 2: \"nan\" is not a finite number"),
        (b"a 1 2\ncourt 1e99 2\n", "line 2: \"1e99\" is not a finite number"),
        (&whole[..whole.len() - 1], "at word 6 of 6, it is cut short"),
        (&[&whole[..], b"more"].concat(), "more than the 6 words"),
        (b"1 1\na \0\0\x80\x7f", "at word 1 of 1, inf is not a finite number"),
        (&packed[..packed.len() - 9], "cut short"),
    ];
    for (bytes, expected) in faults {
        let message = read("v", bytes).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
