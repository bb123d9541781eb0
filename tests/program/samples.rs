//! Small files in each format that lexgraph reads.

use std::io::{Cursor, Write};

pub const AKOMA_NTOSO: &str = r##"<?xml version="1.0"?>
<akomaNtoso xmlns:uk="uk"><judgment><meta><identification><FRBRWork><FRBRdate date="2020-01-21" name="judgment"/>
<FRBRauthor href="#ca"/><FRBRcountry value="GB-UKM"/><FRBRname value="Holt v Marsh"/></FRBRWork></identification>
<references><TLCOrganization eId="ca" showAs="Court of Appeal"/></references>
<proprietary><uk:cite>[2020] EWCA Civ 1</uk:cite></proprietary></meta>
<judgmentBody><paragraph><num>1.</num><content><p>It is <span>vo</span><span>id</span><authorialNote marker="1">
<p>See <ref uk:type="case" uk:canonical="[2018] AC 61">[2018] A.C. 61</ref>.</p></authorialNote> &amp; bad.</p></content>
</paragraph><paragraph><num>2.</num><subparagraph><num>(a)</num><p>Dismissed.</p></subparagraph></paragraph>
</judgmentBody></judgment></akomaNtoso>"##;

pub const RECHTSPRAAK: &str = r#"<open-rechtspraak><rdf:RDF><rdf:Description>
<dcterms:identifier>ECLI:NL:HR:2015:12</dcterms:identifier><dcterms:creator>Hoge Raad</dcterms:creator>
<dcterms:date>2015-01-09</dcterms:date>
<dcterms:relation ecli:resourceIdentifier="ECLI:NL:GHAMS:2013:7" psi:aanleg="x/eerdereAanleg"/>
<dcterms:relation ecli:resourceIdentifier="ECLI:NL:GHDHA:2016:8" psi:aanleg="x/latereAanleg"/>
<dcterms:hasVersion><rdf:li>Rechtspraak.nl</rdf:li><rdf:li>NJ 2015/9 met annotatie van A. Bos</rdf:li></dcterms:hasVersion>
</rdf:Description></rdf:RDF><uitspraak><title><nr>1</nr>Het geding</title><para>Het faalt.<footnote-ref linkend="n"/></para>
<footnote id="n" label="4"><para>Zie boven.</para></footnote></uitspraak></open-rechtspraak>"#;

pub const AUSTRALIAN: &[u8] = b"<?xml version=\"1.0\"?>\n<case>\n<name>Caf&eacute; Pty Ltd v Marsh (No 2) [2006] FCA 9 (4 August 2006)</name>
<AustLII>x</AustLII><catchphrases><catchphrase \"id=c0\">costs</catchphrase></catchphrases><sentences>
<sentence id=\"s0\">1 The caf\xe9 paid < half & left.</sentence><sentence id=\"s1\">So\nordered.</sentence></sentences></case>";

pub const CASELAW_ACCESS: &str = r#"{"id": 5, "name_abbreviation": "Holt v. Marsh", "decision_date": "1887-10",
"citations": [{"cite": "1 Alaska 1"}], "court": {"name": "Alaska District Court"},
"cites_to": [{"cite": "11 Mass. 67", "opinion_index": 1}], "casebody": {"head_matter": "No. 95.", "opinions": [
{"type": "majority", "text": "It is void.\nDenied."}, {"type": "dissent", "text": "See 11 Mass. 67."}]}}"#;

pub const MARKDOWN: &str = "---\ntitle: \"Holt v. Marsh\"\ndate: 1994-05-02\n---\n# Reasons\n
7. The tax is void, as was held long ago in *Vale* v. **Ohio**, [5 U.S.\n   201](x.html)<sup>3</sup>.[^1]
9. Affirmed.\n\n[^1]: See 6 _U.S._ 1.\n";

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, *bytes).unwrap();
    }
    archive.into_inner().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub const RTF: &str = r#"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Times;}}{\header Page 1\par}Caf\'e9 v. Marsh\par
See {\field{\*\fldinst HYPERLINK "x"}{\fldrslt 5 U.S. 201}}{\super\chftn}{\footnote{\super\chftn} But see 6 U.S. 1.}
{\v hidden}{\deleted gone}{\pict\bin2 }{} and \u167? 4.{\super 2}\par}"#;

pub const WORD_BODY: &str = r#"<w:document><w:body><w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>1.</w:t><w:tab/>
<w:t>It is vo</w:t></w:r><w:del><w:r><w:delText>not</w:delText><w:footnoteReference w:id="6"/></w:r></w:del>
<w:r><w:instrText>PAGE</w:instrText><w:t>id.</w:t><w:footnoteReference w:id="7"/></w:r></w:p><w:p/></w:body></w:document>"#;

pub fn docx(body: &[u8]) -> Vec<u8> {
    let notes = br#"<w:footnotes><w:footnote w:id="6"><w:p><w:r><w:t>Gone.</w:t></w:r></w:p></w:footnote>
<w:footnote w:id="7"><w:p><w:r><w:footnoteRef/><w:t>5 U.S. 201.</w:t></w:r></w:p></w:footnote></w:footnotes>"#;
    zip(&[("word/document.xml", body), ("word/footnotes.xml", notes)])
}

/// Under a title and an empty row, a document whose date is a number in a date's style.
pub const SHEET: &str = r#"<worksheet><sheetData><row r="1"><c r="A1" t="str"><v>Cases</v></c></row>
<row r="3"><c r="A3" t="str"><v>ID</v></c><c r="B3" t="str"><v>Date</v></c><c r="D3" t="str"><v>Text</v></c></row>
<row r="4"><c r="A4"><v>7</v></c><c r="B4" s="0"><v>34456</v></c><c r="D4" t="str"><v>It is "void", see 5 U.S. 201.</v></c></row>
</sheetData></worksheet>"#;

/// A workbook that has a cover before `sheet`.
pub fn xlsx(sheet: &[u8]) -> Vec<u8> {
    let relations = |kind: &str, targets: &[&str]| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        let one = |target| format!(r#"<Relationship Id="{target}" Type="{kind}" Target="{target}.xml"/>"#);
        format!("<Relationships>{}</Relationships>", targets.iter().map(one).collect::<String>())
    };
    let workbook = br#"<workbook><sheets><sheet name="A" sheetId="1" r:id="worksheets/cover"/>
<sheet name="B" sheetId="2" r:id="worksheets/sheet1"/></sheets></workbook>"#;
    let cover = br#"<worksheet><sheetData><row r="1"><c r="A1"><v>1994</v></c></row></sheetData></worksheet>"#;
    zip(&[
        ("_rels/.rels", relations("officeDocument", &["xl/workbook"]).as_bytes()),
        ("xl/_rels/workbook.xml.rels", relations("worksheet", &["worksheets/cover", "worksheets/sheet1"]).as_bytes()),
        ("xl/workbook.xml", workbook),
        ("xl/worksheets/cover.xml", cover),
        ("xl/styles.xml", br#"<styleSheet><cellXfs><xf numFmtId="14"/></cellXfs></styleSheet>"#),
        ("xl/worksheets/sheet1.xml", sheet),
    ])
}

/// Two wrapped lines with a raised mark, a short paragraph and a footnote.
pub const PAGE: &str = "BT /F 12 Tf 72 700 Td (The tax is void, as this Court has held in a long line of de-) Tj
0 -14 Td (cisions since 5 U.S. 201) Tj /F 7 Tf 4 Ts (3) Tj /F 12 Tf 0 Ts (.) Tj 0 -14 Td (Affirmed.) Tj
0 -500 Td /F 6 Tf 3 Ts (3) Tj /F 9 Tf 0 Ts (See 6 U.S. 1.) Tj ET";

/// A PDF of one page, on which `/X Do` draws the same content again.
pub fn pdf(content: &str) -> Vec<u8> {
    pdf_of_pages(&[content])
}

pub fn pdf_of_pages(pages: &[impl AsRef<str>]) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 4 + 2 * page)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}>>", pages.len()),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>".to_owned(),
    ];
    for content in pages.iter().map(AsRef::as_ref) {
        let stream = objects.len() + 2;
        let resources = format!("<</Font<</F 3 0 R>>/XObject<</X {stream} 0 R>>>>");
        objects.push(format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {stream} 0 R/Resources{resources}>>"
        ));
        objects.push(format!("<</Length {}>>\nstream\n{content}\nendstream", content.len()));
    }
    let size = objects.len() + 1;
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), format!("xref\n0 {size}\n0000000000 65535 f \n"));
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len()).into_bytes()
}
