//! Places the circles, the labels and the years of a picture.

use crate::graph::{Direction, Graph};
use crate::layout::{self, Point, Rect, Size, YearScale};
use crate::write::styles::{LineStyle, PLAIN};
use crate::write::text_width::{FONT, width_of};
use crate::write::{Picture, PictureEdge, PictureNode};

/// Only this many nodes, the largest, get a label.
pub(super) const MAX_LABELS: usize = 300;

/// The line height of a label, as a multiple of its font size.
pub(super) const LEADING: f64 = 1.15;

/// A picture of fewer nodes fits a page in any shape.
const FEW_NODES: usize = 20;

/// Labels are wide, and so is a page, so a force layout is stretched by this factor.
const STRETCH: f64 = 1.45;

/// A picture grows by this factor until every label has room, at most `MAX_GROWTHS` times.
const GROWTH: f64 = 1.06;
const MAX_GROWTHS: usize = 40;

pub(super) struct Label {
    pub node: usize,
    pub lines: Vec<String>,
    pub font: f64,
    pub place: Rect,
}

pub(super) struct Scene {
    pub circles: Vec<Rect>,
    pub labels: Vec<Label>,
    /// The marks of the time axis, each with its distance from the left.
    pub years: Vec<(f64, String)>,
}

/// The radius of a node whose size is from 0 to 1.
pub(super) fn radius(size: f64) -> f64 {
    5.0 + 12.0 * size
}

impl Scene {
    /// What its circles and labels cover, with room below for any years.
    pub fn bounds(&self) -> Rect {
        let mut bounds = Rect::around(self.circles.iter().copied().chain(self.labels.iter().map(|label| label.place)));
        if !self.years.is_empty() {
            (bounds.top, bounds.bottom) = (bounds.top - 10.0, bounds.bottom + 34.0);
        }
        bounds
    }

    /// The picture's caption, and what the layout adds to it.
    pub fn caption(&self, picture: &Picture) -> String {
        let stretched = (!self.years.is_empty()).then_some(" The time axis is stretched where nodes are many.");
        let unnamed = (self.labels.len() < picture.nodes.len()).then_some(" Only the largest nodes are named.");
        [Some(&*picture.caption), stretched, unnamed].into_iter().flatten().collect()
    }

    pub fn new(picture: &Picture) -> Self {
        let nodes = &picture.nodes;
        let mut order: Vec<usize> = (0..nodes.len()).collect();
        order.sort_by(|&a, &b| {
            nodes[b].is_centre.cmp(&nodes[a].is_centre).then(nodes[b].size.total_cmp(&nodes[a].size))
        });
        let labels: Vec<Label> = order.iter().take(MAX_LABELS).map(|&node| Label::of(node, &nodes[node])).collect();
        let radii: Vec<f64> = nodes.iter().map(|node| radius(node.size)).collect();
        let mut rooms: Vec<f64> = radii.iter().map(|radius| radius + 2.0).collect();
        for Label { node, place, .. } in &labels {
            let [width, height] = place.size();
            rooms[*node] = 6.0 + 0.55 * (width * (height + 2.0 * radii[*node]) / STRETCH).sqrt();
        }
        let ends = picture.edges.iter().map(|edge| (edge.source as u32, edge.target as u32));
        let graph = Graph::from_edges(nodes.len(), Direction::Undirected, ends);
        let groups: Vec<u32> = nodes.iter().map(|node| node.group).collect();
        let mut points = layout::force(&graph, &groups, &rooms, picture.seed);
        let years = nodes.iter().filter_map(|node| node.year).collect();
        let length = (170.0 * (nodes.len() as f64).sqrt()).max(760.0);
        match YearScale::new(years, length).filter(|_| picture.is_by_year) {
            Some(scale) => {
                // The layout's long axis orders the nodes from top to bottom, but the stacking decides the height.
                let squeeze = (0.6 * length / points.iter().map(|point| point[0]).fold(1.0, f64::max)).min(1.0);
                let heights = points.iter().map(|point| point[0] * squeeze).collect();
                Self::by_year(picture, &graph, &scale, (&order, heights), &radii, labels)
            }
            None => {
                if (FEW_NODES..=MAX_LABELS).contains(&points.len()) {
                    layout::fill_square(&mut points, &rooms);
                }
                Self::by_force(picture, &points, &radii, labels)
            }
        }
    }

    fn by_force(picture: &Picture, points: &[Point], radii: &[f64], labels: Vec<Label>) -> Self {
        let wanted: Vec<(usize, Size)> = labels.iter().map(|label| (label.node, label.place.size())).collect();
        let styles = LineStyle::of_layers(&picture.layers);
        let at_scale = |scale: f64| {
            let points: Vec<Point> = points.iter().map(|[x, y]| [x * scale * STRETCH, y * scale]).collect();
            let circles: Vec<Rect> =
                points.iter().zip(radii).map(|(&point, &radius)| Rect::of_circle(point, radius)).collect();
            // A coloured line across a label does more harm than a faint one.
            let line = |edge: &PictureEdge| {
                std::iter::repeat_n(
                    [points[edge.source], points[edge.target]],
                    if styles[edge.layer] == PLAIN { 1 } else { 4 },
                )
            };
            let lines: Vec<_> = picture.edges.iter().flat_map(line).collect();
            let places = layout::labels(&circles, &wanted, &lines);
            (circles, places)
        };
        let growths = if points.len() > MAX_LABELS { 0 } else { MAX_GROWTHS };
        let (mut scale, (mut circles, mut places)) = (1.0, at_scale(1.0));
        for _ in 0..growths {
            if places.iter().all(Option::is_some) {
                break;
            }
            scale *= GROWTH;
            (circles, places) = at_scale(scale);
        }
        let labels = labels.into_iter().zip(places).filter_map(|(label, place)| Some(Label { place: place?, ..label }));
        Self { circles, labels: labels.collect(), years: Vec::new() }
    }

    /// Each label stands above its circle, and the undated stand to the left of the first year.
    fn by_year(
        picture: &Picture,
        graph: &Graph,
        scale: &YearScale,
        (order, heights): (&[usize], Vec<f64>),
        radii: &[f64],
        mut labels: Vec<Label>,
    ) -> Self {
        const UNDATED: f64 = -150.0;
        const PADDING: f64 = 9.0;
        let mut sizes: Vec<Size> = radii.iter().map(|radius| [2.0 * radius + PADDING; 2]).collect();
        for Label { node, place, .. } in &labels {
            sizes[*node] = [sizes[*node][0].max(place.size()[0] + PADDING), sizes[*node][1] + place.size()[1]];
        }
        let column = |node: &PictureNode| node.year.map_or(UNDATED, |year| scale.place(year));
        let columns: Vec<f64> = picture.nodes.iter().map(column).collect();
        let boxes = layout::stacked(graph, &columns, &sizes, order, heights);
        let circle = |(area, &radius): (&Rect, &f64)| {
            Rect::of_circle([area.centre()[0], area.bottom - radius - PADDING], radius)
        };
        for Label { node, place, .. } in &mut labels {
            *place = Rect::centred([columns[*node], boxes[*node].top + place.size()[1] / 2.0], place.size());
        }
        let mut years = year_marks(scale);
        years.extend(columns.contains(&UNDATED).then(|| (UNDATED, "undated".to_owned())));
        Self { circles: boxes.iter().zip(radii).map(circle).collect(), labels, years }
    }
}

impl Label {
    fn of(node: usize, drawn: &PictureNode) -> Self {
        let (lines, font) = (drawn.label_lines(), FONT - 1.0 + 3.0 * drawn.size);
        let width = lines.iter().map(|line| width_of(line)).fold(0.0, f64::max) * font / FONT;
        Self { node, font, place: Rect::centred([0.0; 2], [width, LEADING * font * lines.len() as f64]), lines }
    }
}

/// Round years, the roundest first, as far as they have room.
fn year_marks(scale: &YearScale) -> Vec<(f64, String)> {
    const ROOM: f64 = 70.0;
    let mut marks: Vec<(f64, String)> = Vec::new();
    let finest = if scale.span().len() > 40 { 10 } else { 1 };
    for step in [100, 50, 10, 5, 1].into_iter().filter(|&step| step >= finest) {
        for year in scale.span().filter(|year| year % step == 0) {
            let place = scale.place(year);
            if marks.iter().all(|mark| (mark.0 - place).abs() >= ROOM) {
                marks.push((place, year.to_string()));
            }
        }
    }
    marks
}
