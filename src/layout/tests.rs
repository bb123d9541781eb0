use proptest::prelude::*;
use rand::RngExt;

use super::*;
use crate::graph::{Direction, Graph};
use crate::metrics::sampling::{generator, seeded_cases};

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|a| (0..a).map(move |b| (a, b)))
}

fn are_apart(rects: &[Rect]) -> bool {
    pairs(rects.len()).all(|(a, b)| !rects[a].overlaps(&rects[b]))
}

#[test]
fn a_path_is_drawn_straight_and_level() {
    let path = Graph::from_edges(6, Direction::Directed, (0..5).map(|node| (node, node + 1)));
    let points = force(&path, &[0; 6], &[1.0; 6], 0);
    let steps: f64 = points.windows(2).map(|ends| between(ends[0], ends[1]).1).sum();
    assert!((points[5][0] - points[0][0]).abs() > 0.97 * steps, "{points:?}");
}

#[test]
fn in_a_large_graph_the_nearest_node_is_of_the_same_group() {
    let (count, mut random) = (900, generator(1, "test", 0));
    let groups: Vec<u32> = (0..count).map(|node| node % 3).collect();
    let mut edges: Vec<_> = (1..count).map(|node| (node - 1, node)).step_by(10).collect();
    edges.extend((0..6 * count).map(|edge| (edge % count, random.random_range(0..count / 3) * 3 + edge % 3)));
    let points = force(&Graph::from_edges(groups.len(), Direction::Directed, edges), &groups, &[1.0; 900], 0);
    let nearest = |a: usize| {
        let distance = |b: &usize| between(points[a], points[*b]).1;
        (0..points.len()).filter(|&b| b != a).min_by(|b, c| distance(b).total_cmp(&distance(c))).unwrap()
    };
    assert!((0..points.len()).filter(|&node| groups[nearest(node)] == groups[node]).count() > 880);
}

#[test]
fn busy_years_get_more_room() {
    let scale = YearScale::new(vec![1900, 1990, 1990, 1991, 2000], 100.0).unwrap();
    assert_eq!([1900, 1950, 1990, 2000].map(|year| scale.place(year).round()), [0.0, 31.0, 64.0, 100.0]);
}

proptest! {
    #![proptest_config(seeded_cases(24))]

    #[test]
    fn nothing_overlaps(
        sizes in prop::collection::vec((1.0..60.0, 1.0..20.0), 1..40),
        edges in prop::collection::vec((0..40_u32, 0..40_u32), 0..90),
    ) {
        let (count, sizes) = (sizes.len(), Vec::from_iter(sizes.into_iter().map(Size::from)));
        let graph = Graph::from_edges(count, Direction::Directed, edges.iter().map(|(a, b)| (a % count as u32, b % count as u32)));
        let radii: Vec<f64> = sizes.iter().map(|size| size[1]).collect();
        let points = force(&graph, &vec![0; count], &radii, 0);
        prop_assert!(pairs(count).all(|(a, b)| between(points[a], points[b]).1 > radii[a] + radii[b] - 1e-9));

        let circles: Vec<Rect> = points.iter().map(|&point| Rect::of_circle(point, 0.5)).collect();
        let placed = labels(&circles, &Vec::from_iter(sizes.iter().copied().enumerate()), &[]);
        prop_assert!(placed.iter().any(Option::is_some));
        prop_assert!(are_apart(&Vec::from_iter(placed.into_iter().flatten().chain(circles))));

        prop_assert!(are_apart(&cloud(&sizes)));
        prop_assert!(are_apart(&stacked(&graph, &radii, &sizes, &Vec::from_iter(0..count), vec![0.0; count])));
    }
}
