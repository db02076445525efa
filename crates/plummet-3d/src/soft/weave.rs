//! A sheet's edges and hinges in batches, within which no two share a point, and their relaxation on lanes.
//!
//! Each is a compliant constraint on positions (Macklin, Müller and Chentanez, "XPBD", 2016). A hinge keeps the length of
//! the one weighted sum of its corners that is zero when it lies flat (Bergou and others, 2006).

use super::form::Edge;
use super::solver::Node;
use plummet_core::Vec3;
use plummet_core::lanes::{Kernel, LANES, Lanes, Row};
use plummet_core::math::{Real, Vector3};
use std::array::from_fn;
use std::ops::Range;

/// A face that is lower than this share of its hinge's length has no direction to bend in.
const SLIVER: f32 = 1e-3;

#[derive(Default)]
pub struct Weave {
    edges: Vec<Edges>,
    /// For each batch, the numbers of its edges in their form.
    numbers: Vec<[u32; LANES]>,
    hinges: Vec<Hinges>,
}

/// A batch that is not full repeats its last lane.
struct Edges {
    ends: [[u32; LANES]; 2],
    length: Row,
}

struct Hinges {
    corners: [[u32; LANES]; 4],
    weights: [Row; 4],
    /// The length of the sum at rest, which is about the angle.
    bend: Row,
    /// The compliance in a sheet whose rigidity is 1 N m.
    give: Row,
}

#[derive(Clone, Copy)]
struct Hinge {
    weights: [f32; 4],
    bend: f32,
    give: f32,
}

impl Hinge {
    fn new(corners @ [from, to, left, right]: [Vec3; 4]) -> Option<Self> {
        let (length, along) = ((to - from).length(), (to - from).normalize());
        let [(a, high_a), (b, high_b)] =
            [left, right].map(|it| ((it - from).dot(along) / length, (it - from).cross(along).length()));
        let weights = [(a - 1.0) / high_a + (b - 1.0) / high_b, -a / high_a - b / high_b, 1.0 / high_a, 1.0 / high_b];
        let sum = corners.iter().zip(weights).fold(Vec3::ZERO, |sum, (&corner, weight)| sum + (corner - from) * weight);
        (high_a.lesser(high_b) > SLIVER * length).then(|| Self {
            weights,
            bend: sum.length(),
            give: 0.5 * (high_a + high_b) / length,
        })
    }
}

impl Weave {
    /// For edges and hinges among these `points`, which it numbers from zero.
    pub fn new(rest: &[Vec3], points: Range<usize>, edges: Vec<(u32, Edge)>, hinges: Vec<[u32; 4]>) -> Self {
        let (place, first) = (|point: u32| rest[point as usize], points.start as u32);
        let edges = edges.into_iter().map(|(number, edge)| (edge.ends.map(|end| end - first), (number, edge.length)));
        let (edges, numbers) = batches(edges, points.len())
            .map(|(ends, all)| (Edges { ends, length: Row(all.map(|it| it.1)) }, all.map(|it| it.0)))
            .unzip();
        let hinges =
            hinges.into_iter().filter_map(|it| Some((it.map(|corner| corner - first), Hinge::new(it.map(place))?)));
        Self {
            edges,
            numbers,
            hinges: batches(hinges, points.len())
                .map(|(corners, all)| Hinges {
                    corners,
                    weights: from_fn(|corner| Row(all.map(|hinge| hinge.weights[corner]))),
                    bend: Row(all.map(|hinge| hinge.bend)),
                    give: Row(all.map(|hinge| hinge.give)),
                })
                .collect(),
        }
    }

    /// Sets `rows` to its batches' part of a body's `slack`, or to none if that is empty.
    pub fn deal(&self, slack: &[f32], rows: &mut Vec<Row>) {
        rows.clear();
        if !slack.is_empty() {
            rows.extend(self.numbers.iter().map(|numbers| Row(numbers.map(|number| slack[number as usize]))));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.edges.is_empty()
    }
}

/// Colours the items greedily, and cuts each colour into batches. Those that find no colour get a batch each.
fn batches<const N: usize, T: Copy>(
    items: impl Iterator<Item = ([u32; N], T)>,
    points: usize,
) -> impl Iterator<Item = ([[u32; LANES]; N], [T; LANES])> {
    let (mut taken, mut colours) = (vec![0u64; points], vec![Vec::new(); u64::BITS as usize]);
    for (ends, item) in items {
        let colour = ends.iter().fold(0, |all, &end| all | taken[end as usize]).trailing_ones();
        ends.iter().for_each(|&end| taken[end as usize] |= 1u64.checked_shl(colour).unwrap_or(0));
        if colour < u64::BITS { colours[colour as usize].push((ends, item)) } else { colours.push(vec![(ends, item)]) }
    }
    colours.into_iter().flat_map(|colour| {
        (0..colour.len()).step_by(LANES).map(move |first| {
            let lanes: [_; LANES] = from_fn(|lane| colour[(first + lane).min(colour.len() - 1)]);
            (from_fn(|end| lanes.map(|lane| lane.0[end])), lanes.map(|lane| lane.1))
        })
    })
}

/// Compliances over the square of the time step.
#[derive(Clone, Copy, Default)]
pub struct Give {
    pub stretch: f32,
    pub squeeze: f32,
    /// `None` if it folds freely.
    pub bend: Option<f32>,
    /// Of each correction that is made.
    pub share: f32,
}

/// How far edges were longer than their compliance explains, as shares of their lengths.
#[derive(Clone, Copy, Default)]
pub struct Strain {
    pub squares: f32,
    pub worst: f32,
}

impl Strain {
    pub fn with(self, other: Self) -> Self {
        Self { squares: self.squares + other.squares, worst: self.worst.greater(other.worst) }
    }
}

/// One sweep.
pub struct Relax<'a> {
    pub weave: &'a Weave,
    pub nodes: &'a mut [Node],
    pub give: Give,
    pub slack: &'a [Row],
}

#[inline(always)]
fn gather<L: Lanes>(nodes: &[Node], points: &[u32; LANES]) -> (Vector3<L>, L) {
    let [x, y, z, lightness] = L::from_quads(from_fn(|lane| &nodes[points[lane] as usize].at));
    (Vector3::new(x, y, z), lightness)
}

#[inline(always)]
fn scatter<L: Lanes>(nodes: &mut [Node], points: &[u32; LANES], at: Vector3<L>, lightness: L) {
    for (&point, quad) in points.iter().zip(L::to_quads([at.x, at.y, at.z, lightness])) {
        nodes[point as usize].at = quad;
    }
}

impl Kernel for Relax<'_> {
    type Output = Strain;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Strain {
        let Self { weave, nodes, give, slack } = self;
        if let Some(bend) = give.bend {
            for hinges in &weave.hinges {
                hinges.relax(nodes, L::splat(bend), L::splat(give.share));
            }
        }
        let (mut squares, mut worst) = (L::zero(), L::zero());
        for (i, edges) in weave.edges.iter().enumerate() {
            let strain = edges.relax(nodes, give, if i < slack.len() { L::load(&slack[i]) } else { L::zero() });
            (squares, worst) = (squares + strain * strain, worst.greater(strain));
        }
        Strain { squares: squares.store().0.iter().sum(), worst: worst.store().0.into_iter().fold(0.0, Real::greater) }
    }
}

impl Edges {
    #[inline(always)]
    fn relax<L: Lanes>(&self, nodes: &mut [Node], give: Give, slack: L) -> L {
        let ((a, light_a), (b, light_b)) = (gather::<L>(nodes, &self.ends[0]), gather::<L>(nodes, &self.ends[1]));
        let (span, rest, lightness) = (b - a, L::load(&self.length), light_a + light_b);
        let length = span.length();
        let made = L::splat(give.share);
        let give = L::select(length.above(rest), L::splat(give.stretch), L::splat(give.squeeze));
        let excess = length - length.within(rest, rest + slack);
        let share = excess * ((lightness + give) * length).inverse_or_zero();
        scatter(nodes, &self.ends[0], a + span * (share * made * light_a), light_a);
        scatter(nodes, &self.ends[1], b - span * (share * made * light_b), light_b);
        (share * lightness).greater(L::zero())
    }
}

impl Hinges {
    #[inline(always)]
    fn relax<L: Lanes>(&self, nodes: &mut [Node], give: L, share: L) {
        let mut corners = [(Vector3::<L>::zero(), L::zero()); 4];
        let (mut sum, mut lightness) = (Vector3::zero(), give * L::load(&self.give));
        for i in 0..4 {
            corners[i] = gather(nodes, &self.corners[i]);
            let weight = L::load(&self.weights[i]);
            (sum, lightness) =
                (sum + (corners[i].0 - corners[0].0) * weight, lightness + weight * weight * corners[i].1);
        }
        let bend = sum.length();
        let push = sum * ((L::load(&self.bend) - bend) * (lightness * bend).inverse_or_zero() * share);
        for (i, (at, lightness)) in corners.into_iter().enumerate() {
            scatter(nodes, &self.corners[i], at + push * (L::load(&self.weights[i]) * lightness), lightness);
        }
    }
}
