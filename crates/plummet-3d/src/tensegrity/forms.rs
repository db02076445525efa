//! The ready-made forms.

use super::Tensegrity;
use plummet_core::{Error, Result, Vec3, check};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// The most struts of a ready-made form.
const MAX_STRUTS: usize = 10_000;

/// The only twist at which a prism's cables can all be taut (Connelly and Terrell, 1995).
fn balanced_twist(struts: usize) -> f32 {
    FRAC_PI_2 - PI / struts as f32
}

impl Tensegrity {
    /// Three or more struts between two polygons, of which the upper is turned to the angle that balances. Its origin
    /// is the middle of the lower. Nodes run round the lower polygon, and then round the upper.
    pub fn prism(struts: usize, radius: f32, height: f32) -> Self {
        Self::tower(1, struts, radius, height)
    }

    /// A [prism](Tensegrity::prism) whose upper polygon is turned about y by this many radians instead.
    pub fn twisted_prism(struts: usize, radius: f32, height: f32, twist: f32) -> Self {
        Self::stack(1, struts, radius, height, twist)
    }

    /// [Prisms](Tensegrity::prism) that stand on each other and twist each way in turn.
    pub fn tower(levels: usize, struts: usize, radius: f32, level_height: f32) -> Self {
        Self::stack(levels, struts, radius, level_height, balanced_twist(struts))
    }

    /// The ball of six struts in three parallel pairs, round its origin (Jessen's icosahedron).
    pub fn icosahedron(strut_length: f32) -> Self {
        if let Err(fault) = check::positive("the strut length", strut_length) {
            return Self::unsound(fault);
        }
        // In quarters of a strut.
        let node = |i: usize| {
            let mut node = Vec3::ZERO;
            (node[i / 4], node[(i / 4 + 1) % 3]) = ([-2.0, 2.0][i % 2], [-1.0, 1.0][i / 2 % 2]);
            node
        };
        let pairs = (0..12).flat_map(|from| (from + 1..12).map(move |to| [from, to]));
        let cables = pairs.filter(|&[from, to]| (node(to) - node(from)).length_squared() == 6.0);
        Self::new((0..12).map(|i| node(i) * (0.25 * strut_length)), (0..6).map(|i| [2 * i, 2 * i + 1]), cables)
    }

    fn stack(levels: usize, sides: usize, radius: f32, height: f32, twist: f32) -> Self {
        if let Err(fault) = check_stack(levels, sides, radius, height, twist) {
            return Self::unsound(fault);
        }
        let all = |rings: usize| (0..rings).flat_map(move |ring| (0..sides).map(move |side| (ring, side)));
        let at = |ring: usize, side: usize| ring * sides + side % sides;
        let nodes = all(levels + 1).map(|(ring, side)| {
            let (sine, cosine) = libm::sincosf(TAU * side as f32 / sides as f32 + twist * (ring % 2) as f32);
            Vec3::new(radius * cosine, height * ring as f32, -radius * sine)
        });
        let lean = [1, sides - 1];
        let struts = all(levels).map(|(ring, side)| [at(ring, side), at(ring + 1, side + lean[ring % 2])]);
        let rings = all(levels + 1).map(|(ring, side)| [at(ring, side), at(ring, side + 1)]);
        Self::new(nodes, struts, rings.chain(all(levels).map(|(ring, side)| [at(ring, side), at(ring + 1, side)])))
    }

    fn unsound(fault: Error) -> Self {
        Self { soundness: Err(fault), ..Self::new([Vec3::ZERO; 0], [], []) }
    }
}

fn check_stack(levels: usize, sides: usize, radius: f32, height: f32, twist: f32) -> Result<()> {
    if sides < 3 || !(1..=MAX_STRUTS).contains(&levels.saturating_mul(sides)) {
        return Err(check::invalid(format!(
            "there are {levels} levels of {sides} struts, but a level needs 3 or more, and the whole 3 to {MAX_STRUTS}"
        )));
    }
    check::positive("the radius", radius)?;
    check::positive("the height", height)?;
    check::finite("the twist", twist).map(drop)
}
