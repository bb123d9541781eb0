//! Detects a text's jurisdiction, by words that its courts use and others seldom do.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use crate::document::Jurisdiction::{self, Au, Ca, Echr, Eu, In, Nz, Uk, Us};

/// A marker in the first `HEADER` bytes, where a court names itself, gets `HEADER_WEIGHT` votes instead of one.
const HEADER: usize = 700;
const HEADER_WEIGHT: usize = 25;

/// How many bytes of a text are read.
const SAMPLE: usize = 60_000;

#[rustfmt::skip]
const MARKERS: &[(Jurisdiction, &[&str])] = &[
    (Us, &["United States", "UNITED STATES", " U.S. ", " U. S. ", "U.S.C.", "F.2d", "F.3d", "F.4th", "F. Supp", "W.2d", "E.2d", "P.2d", "P.3d", " Cir.", "certiorari"]),
    (Uk, &["EWCA", "EWHC", "UKSC", "UKHL", "UKUT", "EWFC", "Royal Courts of Justice", "ROYAL COURTS", "House of Lords", " LJ ", "Secretary of State for the",
        "UKFTT", "UKPC", "Neutral Citation Number", "England and Wales", "] CSIH", "] CSOH", "COURT OF SESSION", "] IESC", "] IEHC", "] IECA", "] NICA",
        "] SGCA", "] SGHC", "OF SINGAPORE", "] ZACC", "] ZASCA", "OF SOUTH AFRICA", "] HKC", " All ER ", " WLR "]),
    (In, &["of India", "OF INDIA", "INSC", "CITATOR INFO", "Indlaw", "AIR 19", "AIR 20", "A.I.R.", "SCALE", " Rs.", "I.P.C.", "Indian Penal", "Cr.P.C.", "Writ Petition", "pecial leave", "APPELLATE JURISDICTION", "HIGH COURT OF JUDICATURE", "Hon'ble", "HON'BLE", "Equivalent citations",
        "Delhi", "DELHI", "KERALA", "KARNATAKA", "MADRAS", "BOMBAY", "CALCUTTA", "ALLAHABAD", "W.P.", "Crl."]),
    (Au, &["of Australia", "OF AUSTRALIA", "] HCA ", "] FCA ", "FCAFC", " CLR ", "(Cth)", "NSW", "] VSC", "] QCA", "] QSC", "] WASC", "] SASC", " Pty Ltd"]),
    (Ca, &["of Canada", "OF CANADA", "du Canada", "CanLII", "ONCA", "BCCA", "D.L.R.", "R.S.C.", "R.C.S.", "Canadian Charter", "Indexed as:", "ONSC", "BCSC", "ABCA", "QCCA", "QCCS", "Ontario", "ONTARIO", "C.C.C."]),
    (Nz, &["of New Zealand", "OF NEW ZEALAND", "NZLR", "NZCA", "NZSC", "NZHC"]),
    (Eu, &["JUDGMENT OF THE COURT", "OF THE GENERAL COURT", "ADVOCATE GENERAL", "EU:C:", "EU:T:", "ECLI:", "] ECR ", "TFEU", "Member State"]),
    (Echr, &["STRASBOURG", "(Application no", "(Applications no", "Court of Human Rights (", ", cited above", "of the Convention"]),
];

static AUTOMATON: LazyLock<(AhoCorasick, Vec<usize>)> = LazyLock::new(|| {
    let markers = || MARKERS.iter().enumerate().flat_map(|(row, (_, words))| words.iter().map(move |word| (word, row)));
    (
        AhoCorasick::new(markers().map(|marker| marker.0)).expect("a few short words"),
        markers().map(|marker| marker.1).collect(),
    )
});

/// The jurisdiction with the most markers in `text`, if it has any.
pub fn detect(text: &str) -> Option<Jurisdiction> {
    detect_with("", text)
}

/// As [`detect`], with a file's `fields` weighted like the first lines of its text.
pub(super) fn detect_with(fields: &str, text: &str) -> Option<Jurisdiction> {
    let (automaton, row_of) = &*AUTOMATON;
    let mut votes = [0; MARKERS.len()];
    for found in
        [fields, text].into_iter().flat_map(|text| automaton.find_iter(&text.as_bytes()[..text.len().min(SAMPLE)]))
    {
        votes[row_of[found.pattern()]] += if found.start() < HEADER { HEADER_WEIGHT } else { 1 };
    }
    (0..MARKERS.len())
        .filter(|&row| votes[row] > 0)
        .min_by_key(|&row| std::cmp::Reverse(votes[row]))
        .map(|row| MARKERS[row].0)
}
