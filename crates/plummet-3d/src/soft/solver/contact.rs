//! Contacts. Each keeps a weighted sum of points on one side of a plane, with Coulomb's friction.

use super::region::Scene;
use super::{Mover, Node};
use plummet_core::Vec3;
use plummet_core::math::Real;
use plummet_core::rigid::events::Side;

/// A face that is pressed on a curve rocks about its contact, which follows a substep late and so drives it. This drag on
/// its corners, as a share of the pressure for each m/s, takes more than that away.
const STEADYING: f32 = 0.5;

/// Who is on the other side.
#[derive(Clone, Copy, PartialEq)]
pub enum Other {
    Obstacle(u32),
    Member(u32),
}

/// What a contact has felt since it was found.
#[derive(Clone, Copy)]
pub struct Feeling {
    pub other: Other,
    /// Along the normal, in kg m.
    pub pushed: f32,
    /// The furthest that the two would have closed in a beat.
    pub closing: f32,
}

/// One point against something static: the usual kind, which its own region solves.
#[derive(Clone, Copy)]
pub struct Rest {
    /// Within its region.
    pub node: u32,
    pub normal: Vec3,
    /// The gap is this plus the point's place along the normal.
    pub offset: f32,
    pub friction: f32,
    pub feeling: Feeling,
}

#[derive(Clone, Copy)]
pub struct Contact {
    /// Within the island. Those that are not used have no weight.
    pub nodes: [u32; 4],
    pub weights: [f32; 4],
    /// The way in which the weighted sum is pushed.
    pub normal: Vec3,
    /// The gap is this plus the sum's place along the normal, less the mover's shift.
    pub offset: f32,
    pub friction: f32,
    /// How far the sum yields to a push.
    pub lightness: f32,
    pub mover: u32,
    pub lever: Vec3,
    /// Of a conveyor's surface.
    pub belt: Vec3,
    /// Whether it is of a pinned sheet.
    pub cradles: bool,
    /// Along the normal in this beat, in kg m.
    pub press: f32,
    pub feeling: Feeling,
}

/// What one soft body has had to do with one collider in a step.
#[derive(Clone, Copy)]
pub struct Touch {
    /// The soft body, and the other.
    pub sides: [Side; 2],
    pub point: Vec3,
    /// Towards the soft body.
    pub normal: Vec3,
    pub impulse: f32,
    pub speed: f32,
    /// At the end of the step.
    pub gap: f32,
    pub points: u32,
}

impl Touch {
    /// Takes in another of the same two. The place is a mean, by impulse if there is any.
    pub fn merge(&mut self, other: &Self) {
        let (impulse, points) = (self.impulse + other.impulse, self.points + other.points);
        let share = if impulse > 0.0 { other.impulse / impulse } else { other.points as f32 / points.max(1) as f32 };
        (self.point, self.normal) = (self.point.lerp(other.point, share), self.normal.lerp(other.normal, share));
        (self.impulse, self.points, self.speed, self.gap) =
            (impulse, points, self.speed.greater(other.speed), self.gap.lesser(other.gap));
    }
}

impl Feeling {
    pub fn of(other: Other) -> Self {
        Self { other, pushed: 0.0, closing: 0.0 }
    }
}

impl Rest {
    #[inline(always)]
    pub fn solve(&mut self, nodes: &mut [Node], h: f32) {
        let node = &mut nodes[self.node as usize];
        let depth = -self.offset - self.normal.dot(node.place());
        if depth > 0.0 {
            let travel = node.travel(h);
            let slip = travel - self.normal * self.normal.dot(travel);
            let held = (self.friction * depth * slip.length().inverse_or_zero()).lesser(1.0);
            node.shift(self.normal * depth - slip * held);
            self.feeling.pushed += depth / node.lightness();
            self.feeling.closing = self.feeling.closing.greater(-self.normal.dot(node.velocity) * h);
        }
    }
}

impl Contact {
    #[inline(always)]
    fn sum(&self, nodes: &[Node], of: impl Fn(&Node) -> Vec3) -> Vec3 {
        (0..4).fold(Vec3::ZERO, |sum, i| sum + of(&nodes[self.nodes[i] as usize]) * self.weights[i])
    }

    #[inline(always)]
    pub fn gap(&self, nodes: &[Node], movers: &[Mover]) -> f32 {
        self.offset + self.normal.dot(self.sum(nodes, Node::place) - movers[self.mover as usize].shift_at(self.lever))
    }

    /// On its own soft body, whose weights are the positive ones.
    pub fn place(&self, nodes: &[Node]) -> Vec3 {
        (0..4).fold(Vec3::ZERO, |sum, i| sum + nodes[self.nodes[i] as usize].place() * self.weights[i].greater(0.0))
    }

    /// Completes one that now has this `gap`, unless pins leave it too little to move.
    pub fn opened(mut self, gap: f32, scene: &Scene) -> Option<Self> {
        let Scene { nodes, movers, .. } = scene;
        let lightnesses = self.nodes.map(|node| nodes[node as usize].lightness());
        self.lightness = (0..4).map(|i| self.weights[i] * self.weights[i] * lightnesses[i]).sum();
        self.offset = gap.greater(-scene.recovery()) - self.gap(nodes, movers);
        let least = lightnesses.into_iter().filter(|&it| it > 0.0).reduce(Real::lesser)?;
        (self.lightness > 0.05 * least).then_some(self)
    }

    /// Closes the overlap.
    #[inline]
    pub fn solve(&mut self, nodes: &mut [Node], movers: &mut [Mover], h: f32) {
        let gap = self.gap(nodes, movers);
        self.press = 0.0;
        if gap >= 0.0 {
            return;
        }
        let (mover, normal) = (&mut movers[self.mover as usize], self.normal);
        self.press = -gap / (self.lightness + normal.dot(mover.yielding(normal, self.lever)));
        let closing = normal.dot(mover.velocity_at(self.lever) - self.sum(nodes, |node| node.velocity)) * h;
        (self.feeling.pushed, self.feeling.closing) =
            (self.feeling.pushed + self.press, self.feeling.closing.greater(closing));
        self.shift(nodes, normal * self.press);
        mover.push(normal * -self.press, self.lever, Vec3::ZERO, h);
        mover.cradled += (self.press / h).only(self.cradles);
    }

    #[inline(always)]
    fn shift(&self, nodes: &mut [Node], push: Vec3) {
        for (node, weight) in self.nodes.into_iter().zip(self.weights) {
            let node = &mut nodes[node as usize];
            node.shift(push * (weight * node.lightness()));
        }
    }

    /// Friction. It comes after all the overlaps, since it would take what is left of them for slip, and drive a load
    /// along.
    #[inline]
    pub fn rub(&self, nodes: &mut [Node], movers: &mut [Mover], h: f32) {
        match self.feeling.other {
            _ if self.press == 0.0 => {}
            Other::Obstacle(_) => self.rub_corners(nodes, &mut movers[self.mover as usize], h),
            Other::Member(_) => {
                let travel = self.sum(nodes, |node| node.travel(h));
                let slip = travel - self.normal * self.normal.dot(travel);
                let mass = (self.friction * self.press * slip.length().inverse_or_zero()).lesser(1.0 / self.lightness);
                self.shift(nodes, slip * -mass);
            }
        }
    }

    /// Each corner rubs by its own slip, so that contacts which share it cannot overshoot.
    #[inline(always)]
    fn rub_corners(&self, nodes: &mut [Node], mover: &mut Mover, h: f32) {
        let (normal, steadying) = (self.normal, STEADYING * self.press / h);
        let count = 1 + usize::from(self.nodes[1] != self.nodes[0]) + usize::from(self.nodes[2] != self.nodes[1]);
        for (&node, weight) in self.nodes[..count].iter().zip(self.weights) {
            let node = &mut nodes[node as usize];
            if node.lightness() == 0.0 {
                continue;
            }
            let travel = node.travel(h) - (mover.velocity_at(self.lever) + self.belt) * h;
            let (lift, slip) = (normal.dot(travel), travel - normal * normal.dot(travel));
            let lightness = |along: Vec3| node.lightness() + along.dot(mover.yielding(along, self.lever));
            let slipping = slip.normalize();
            let rubbing = (self.friction * self.press * weight).lesser(slip.length() / lightness(slipping));
            let push = slipping * rubbing + normal * (lift * steadying / (1.0 + steadying * lightness(normal)));
            node.shift(push * -node.lightness());
            mover.push(push, self.lever, Vec3::ZERO, h);
        }
    }
}
