//! The numbers that Word puts before paragraphs. A file holds only the rules for them (ECMA-376, 17.9).

use foldhash::{HashMap, HashSet};

use super::xml::Element;

const LEVELS: usize = 9;

/// No real style is based on more others, and a damaged file may have a circle.
const DEEPEST_STYLE: usize = 20;

/// Counts the paragraphs of a document, which it is given in order.
pub(super) struct Numbering<'e> {
    lists: HashMap<&'e str, &'e Element>,
    definitions: HashMap<&'e str, &'e Element>,
    styles: HashMap<&'e str, &'e Element>,
    /// The last number of each level. Lists of one definition count together, unless one starts again.
    counts: HashMap<&'e str, [Option<u32>; LEVELS]>,
    started: HashSet<(&'e str, usize)>,
}

fn value<'e>(element: &'e Element, child: &str) -> Option<&'e str> {
    element.child(child)?.get("val")
}

fn at_level<'e>(element: &'e Element, name: &str, level: usize) -> Option<&'e Element> {
    element.children().find(|it| it.name == name && it.get("ilvl").and_then(|it| it.parse().ok()) == Some(level))
}

impl<'e> Numbering<'e> {
    pub fn new(numbering: Option<&'e Element>, styles: Option<&'e Element>) -> Self {
        let by = |part: Option<&'e Element>, id| {
            part.into_iter().flat_map(Element::children).filter_map(|it| Some((it.get(id)?, it))).collect()
        };
        let (lists, definitions, styles) =
            (by(numbering, "numId"), by(numbering, "abstractNumId"), by(styles, "styleId"));
        Self { lists, definitions, styles, counts: HashMap::default(), started: HashSet::default() }
    }

    /// A property of the numbering of a paragraph or a style, which may come from a style that it is based on.
    fn property<'p>(&'p self, element: &'p Element, name: &str) -> Option<&'p str> {
        let base = |it: &&'p Element| {
            let style = it.child("pPr").and_then(|properties| value(properties, "pStyle"));
            self.styles.get(style.or(value(it, "basedOn"))?).copied()
        };
        let mut chain = std::iter::successors(Some(element), base).take(DEEPEST_STYLE);
        chain.find_map(|it| value(it.child("pPr")?.child("numPr")?, name))
    }

    fn definition(&self, list: &str) -> Option<&'e Element> {
        self.definitions.get(value(self.lists.get(list)?, "abstractNumId")?).copied()
    }

    /// The next paragraph's number as it is printed, unless it has none or a bullet.
    pub fn next(&mut self, paragraph: &Element) -> Option<String> {
        let (&id, &list) = self.lists.get_key_value(self.property(paragraph, "numId")?)?;
        let level = self.property(paragraph, "ilvl").map_or(Some(0), |it| it.parse().ok()).filter(|&it| it < LEVELS)?;
        let own = self.definition(id)?;
        let linked = || self.definition(self.property(self.styles.get(value(own, "numStyleLink")?)?, "numId")?);
        let definition = linked().unwrap_or(own);
        let overridden = |level, name| at_level(list, "lvlOverride", level)?.child(name);
        let rule = |level, name| value(overridden(level, "lvl").or(at_level(definition, "lvl", level))?, name);
        let restart = |level| overridden(level, "startOverride")?.get("val");
        let start = |level| restart(level).or(rule(level, "start")).and_then(|it| it.parse().ok()).unwrap_or(0);

        let counts = self.counts.entry(definition.get("abstractNumId")?).or_default();
        let goes_on = restart(level).is_none() || !self.started.insert((id, level));
        counts[level] = Some(counts[level].filter(|_| goes_on).map_or(start(level), |last| last.saturating_add(1)));
        counts[level + 1..].fill(None);
        let mut label = rule(level, "lvlText").filter(|_| rule(level, "numFmt") != Some("bullet"))?.to_owned();
        for (above, count) in counts.iter_mut().enumerate().take(level + 1) {
            let number = written(*count.get_or_insert(start(above)), rule(above, "numFmt").unwrap_or_default());
            label = label.replacen(&format!("%{}", above + 1), &number, 1);
        }
        Some(label).filter(|label| label.len() < 100)
    }
}

fn written(number: u32, format: &str) -> String {
    const TENS: [&str; 10] = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"];
    const ONES: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let small = match (format, number as usize) {
        ("none", _) => String::new(),
        // After z comes aa, and then bb.
        ("lowerLetter" | "upperLetter", number @ 1..400) => {
            char::from(b'a' + ((number - 1) % 26) as u8).to_string().repeat(number.div_ceil(26))
        }
        ("lowerRoman" | "upperRoman", number @ 1..400) => {
            "c".repeat(number / 100) + TENS[number / 10 % 10] + ONES[number % 10]
        }
        _ => number.to_string(),
    };
    if format.starts_with("upper") { small.to_uppercase() } else { small }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_styles_and_restarts_give_the_numbers_that_word_prints() {
        let xml = |text: &str| Element::parse("part".as_ref(), &format!("<part>{text}</part>")).unwrap();
        let numbering = xml(r#"<abstractNum abstractNumId="7">
            <lvl ilvl="0"><start val="13"/><numFmt val="decimal"/><lvlText val="%1."/></lvl>
            <lvl ilvl="1"><start val="3"/><numFmt val="lowerRoman"/><lvlText val="%1(%2)"/></lvl></abstractNum>
            <num numId="1"><abstractNumId val="7"/></num>
            <num numId="2"><abstractNumId val="7"/><lvlOverride ilvl="0"><startOverride val="1"/></lvlOverride></num>"#);
        let styles = xml(r#"<style styleId="Para"><pPr><numPr><numId val="1"/></numPr></pPr></style>
            <style styleId="Own"><basedOn val="Para"/></style>"#);
        let paragraph = |own: &str| format!(r#"<p><pPr><pStyle val="Own"/><numPr>{own}</numPr></pPr></p>"#);
        let (inner, none, again) = (r#"<ilvl val="1"/>"#, r#"<numId val="0"/>"#, r#"<numId val="2"/>"#);
        let body = xml(&["", inner, inner, none, "", inner, again, again].map(paragraph).concat());
        let mut numbering = Numbering::new(Some(&numbering), Some(&styles));
        let labels = Vec::from_iter(body.children().map(|it| numbering.next(it).unwrap_or("-".into())));
        assert_eq!(labels.join(" "), "13. 13(iii) 13(iv) - 14. 14(iii) 1. 2.");
    }
}
