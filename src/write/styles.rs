//! How layers and groups are drawn. The colour-blind can tell the colours apart: those of lines are Okabe and Ito's,
//! and those of groups Paul Tol's muted set.

/// A colour and a line style.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct LineStyle {
    pub colour: &'static str,
    /// As Graphviz names it.
    pub line: &'static str,
}

const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const LINES: [&str; 3] = ["solid", "dashed", "dotted"];
pub(super) const PLAIN: LineStyle = LineStyle { colour: "#7d8a97", line: "solid" };

pub(crate) const GROUP_COLOURS: [&str; 9] =
    ["#332288", "#cc6677", "#44aa99", "#ddcc77", "#882255", "#88ccee", "#117733", "#aa4499", "#999933"];

/// From light to dark, along viridis.
pub(crate) const ORDERED_COLOURS: [&str; 5] = ["#d8e219", "#5ec962", "#21918c", "#3b528b", "#440154"];

/// For the nodes of the groups that are too small for a colour, and for those without a value.
pub(crate) const UNGROUPED: &str = "#8f96a0";
pub(crate) const UNKNOWN: &str = "#d5d9de";

/// Supportive treatments are cool colours and solid lines; negative ones are warm and broken, but for the gravest.
const TREATMENTS: [(&str, LineStyle); 9] = [
    ("cited", PLAIN),
    ("history", LineStyle { line: "dotted", ..PLAIN }),
    ("applied", LineStyle { colour: COLOURS[2], line: "solid" }),
    ("followed", LineStyle { colour: COLOURS[0], line: "solid" }),
    ("distinguished", LineStyle { colour: COLOURS[4], line: "dashed" }),
    ("criticized", LineStyle { colour: COLOURS[3], line: "dotted" }),
    ("affirmed", LineStyle { colour: COLOURS[5], line: "dotted" }),
    ("reversed", LineStyle { colour: COLOURS[6], line: "dashed" }),
    ("overruled", LineStyle { colour: "#c1121f", line: "bold" }),
];

impl LineStyle {
    /// A style for each layer. The first 21 differ.
    pub fn of_layers(names: &[String]) -> Vec<Self> {
        let of_treatment = |name: &String| TREATMENTS.iter().find(|row| row.0 == name).map(|row| row.1);
        let in_turn = |place: usize| Self { colour: COLOURS[place % COLOURS.len()], line: LINES[place % LINES.len()] };
        let others = || if names.len() == 1 { vec![PLAIN] } else { (0..names.len()).map(in_turn).collect() };
        names.iter().map(of_treatment).collect::<Option<_>>().unwrap_or_else(others)
    }

    /// Whether any style is not the plain one, so that a legend is needed.
    pub fn need_a_key(styles: &[Self]) -> bool {
        styles.iter().any(|&style| style != PLAIN)
    }

    /// The style of a line of a chart. The first seven are solid.
    pub fn of_series(place: usize) -> Self {
        Self { colour: COLOURS[place % COLOURS.len()], line: LINES[place / COLOURS.len() % LINES.len()] }
    }

    /// The lengths of a dash and of a gap, unless it is solid.
    pub fn dashes(self) -> &'static [f64] {
        match self.line {
            "dashed" => &[6.0, 3.0],
            "dotted" => &[1.5, 2.5],
            _ => &[],
        }
    }

    /// The width of an edge whose strength is from 0 to 1.
    pub fn width(self, strength: f64) -> f64 {
        let least = if self.line == "bold" {
            3.0
        } else if self == PLAIN {
            0.8
        } else {
            1.3
        };
        least + 2.2 * strength
    }

    /// Plain lines are many, so they are faint.
    pub fn opacity(self) -> f64 {
        if self == PLAIN { 0.5 } else { 0.9 }
    }

    /// Characters that look like the line, for a legend.
    pub fn sample(self) -> &'static str {
        match self.line {
            "dashed" => "- - -",
            "dotted" => "· · · ·",
            "bold" => "▬▬",
            _ => "——",
        }
    }
}
