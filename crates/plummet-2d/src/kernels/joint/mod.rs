//! Joints. Their directions are found anew after every drift, so a swing keeps its energy.
//!
//! A plain pin is a 2x2 block, solved here. Every other joint goes through [`axes`].

pub mod archive;
mod axes;
mod data;
mod gauge;

pub use data::{JointData, Rules};

use super::Ends;
use super::twist::{Response, Stance, Twist, Wrench, read, write};
use axes::Axes;
use data::PIN;
use plummet_core::lanes::{LANES, Lanes, Record, Row, gather};
use plummet_core::math::{Real, Vec2, Vector2};
use plummet_core::record;
use plummet_core::rigid::solver::{Column, Equation, JointEnds, MAX_EQUATIONS, Pass, Substep, Tempo};

record! {
    /// The anchors at the start of the step.
    struct Anchors<R> {
        arms: [Vector2<R>; 2],
        gap: Vector2<R>,
        /// Of a pin, over a substep.
        impulse: Vector2<R>,
    }
}

record! {
    pub struct JointWork<R> {
        anchors: Anchors<R>,
        /// From each centre of mass to where the joint acts on it.
        levers: [Vector2<R>; 2],
        responses: [Response<R>; 2],
        /// From the first anchor to the second.
        gap: Vector2<R>,
        /// Of a pin: the impulse for each unit of relative velocity, as xx, xy and yy.
        mass: [R; 3],
        /// Of a pin: its angle at the start of the step, and how far it has turned since.
        turn: [R; 2],
        axes: Axes<R>,
    }
}

impl<L: Lanes> JointWork<L> {
    #[inline(always)]
    pub fn prepare(&mut self, joints: &[JointEnds<JointData>; LANES], class: u8, step: &Substep) {
        let mut each = [Anchors::zeroed(); LANES];
        for (anchors, (joint, bodies)) in each.iter_mut().zip(joints) {
            let ((arms, gap), [x, y, _]) = (joint.reach(*bodies), joint.loads.holding);
            *anchors = Anchors { arms, gap, impulse: Vec2::new(x, y) * step.h };
        }
        self.anchors = gather::<Anchors<f32>, L>(each.each_ref());
        if class == PIN {
            self.turn[0] = L::load(&Row(joints.map(|(joint, bodies)| joint.bearing(bodies).1)));
        } else {
            self.axes.prepare(joints, step);
        }
    }

    /// The kick repeats what the impulses did along their old directions. Half of the difference that the new ones
    /// make belongs to this substep, and the next kick needs all of it.
    #[inline(always)]
    pub fn aim(&mut self, class: u8, mut ends: Ends, first: bool) {
        let mut change = [Twist::zero(); 2];
        if !first {
            self.apply(&mut change, self.given(class) * -L::one());
        }
        self.follow(class, &[ends[0].stance::<L>(), ends[1].stance::<L>()]);
        let given = self.given(class);
        self.apply(&mut change, given);

        let (pull, share) = (given.linear.length(), L::splat(if first { 1.0 } else { 0.5 }));
        for (side, end) in ends.iter_mut().enumerate() {
            let change = change[side] * share;
            if !first {
                end.set::<L>(Column::Velocity, &(end.get::<L>(Column::Velocity) + change));
            }
            let (mut kick, mut shift) = (end.get::<L>(Column::Kick) + change, end.get::<L>(Column::Shift));
            kick.note += L::one();
            // Never quite zero, since it also tells the pipeline that the body is jointed.
            shift.note += (pull * self.levers[side].length()).greater(L::splat(1e-20));
            end.set::<L>(Column::Kick, &kick);
            end.set::<L>(Column::Shift, &shift);
        }
    }

    #[inline(always)]
    fn follow(&mut self, class: u8, stances: &[Stance<L>; 2]) {
        let (Anchors { arms, gap, .. }, [a, b]) = (self.anchors, stances);
        (self.levers, self.responses) = ([a.turn * arms[0], b.turn * arms[1]], [a.response, b.response]);
        self.gap = gap + (b.travel + (self.levers[1] - arms[1])) - (a.travel + (self.levers[0] - arms[0]));
        if class != PIN {
            return self.axes.aim(&mut self.levers, self.gap, stances);
        }
        self.turn[1] = b.spun - a.spun;
        let ([x, y], responses) = (self.pin_units(), &self.responses);
        let (xx, xy, yy) = (x.answer(&x, responses), x.answer(&y, responses), y.answer(&y, responses));
        // Scaled to about 1, with a floor, because locks may leave a direction with no give at all.
        let (scale, floor) = ((xx + yy).inverse_or_zero(), L::splat(1e-6));
        let (xx, xy, yy) = (xx * scale + floor, xy * scale, yy * scale + floor);
        let inverse = scale * (xx * yy - xy * xy).inverse_or_zero();
        self.mass = [yy * inverse, -xy * inverse, xx * inverse];
    }

    #[inline(always)]
    fn pin_units(&self) -> [Wrench<L>; 2] {
        [Wrench::at(&self.levers, Vec2::X.widen(), L::zero()), Wrench::at(&self.levers, Vec2::Y.widen(), L::zero())]
    }

    /// The impulse and the moment that the joint gives its second body over a substep.
    #[inline(always)]
    fn given(&self, class: u8) -> Twist<L> {
        match class {
            PIN => Twist::new(self.anchors.impulse, L::zero()),
            _ => self.axes.resultant(self.axes.each.impulses()),
        }
    }

    #[inline(always)]
    fn apply(&self, twists: &mut [Twist<L>; 2], given: Twist<L>) {
        Wrench::at(&self.levers, given.linear, given.angular).apply(twists, &self.responses);
    }

    #[inline(always)]
    pub fn solve(&mut self, class: u8, mut ends: Ends, pass: Pass, step: &Substep) {
        let mut velocities = read::<L>(&ends, Column::Velocity);
        let (relative, tempo) = self.begin(&velocities, pass, step);
        let change = if class == PIN {
            let (Vector2 { x, y }, [xx, xy, yy]) = (self.pin_slack(&relative, &tempo), self.mass);
            let rigid = self.anchors.impulse - Vector2::new(xx * x + xy * y, xy * x + yy * y);
            let before = std::mem::replace(&mut self.anchors.impulse, rigid * (L::one() - tempo.leak));
            Twist::new(self.anchors.impulse - before, L::zero())
        } else {
            let progress = self.axes.each.relax(self.axes.speeds(&relative, velocities[0].angular, &tempo), &tempo);
            let changes = self.axes.each.finish(&progress);
            if pass == Pass::Relax {
                self.axes.tally = self.axes.tally + self.given(class);
            }
            self.axes.resultant(changes)
        };
        self.apply(&mut velocities, change);
        write::<L>(&mut ends, Column::Velocity, &velocities);
    }

    #[inline(always)]
    fn pin_slack(&self, relative: &Twist<L>, tempo: &Tempo<L>) -> Vector2<L> {
        relative.linear + Vector2::new(tempo.correction(self.gap.x), tempo.correction(self.gap.y))
    }

    /// The second anchor's motion relative to the first: in a push, the mean over the coming drift, in which they
    /// follow arcs.
    #[inline(always)]
    fn begin(&self, [a, b]: &[Twist<L>; 2], pass: Pass, step: &Substep) -> (Twist<L>, Tempo<L>) {
        let (levers, h) = (self.levers, L::splat(step.h));
        let mut linear = b.at(levers[1]) - a.at(levers[0]);
        if pass == Pass::Push {
            linear += levers[0] * inward(a.angular, h) - levers[1] * inward(b.angular, h);
        }
        (Twist::new(linear, b.angular - a.angular), Tempo::new([a.note, b.note], pass, step))
    }

    #[inline(always)]
    pub fn state(
        &self,
        class: u8,
        ends: Ends,
        pass: Pass,
        step: &Substep,
        equations: &mut [Equation<L>; MAX_EQUATIONS],
    ) -> usize {
        let velocities = read::<L>(&ends, Column::Velocity);
        let (relative, tempo) = self.begin(&velocities, pass, step);
        if class == PIN {
            let ([x, y], slack, impulse) = (self.pin_units(), self.pin_slack(&relative, &tempo), self.anchors.impulse);
            equations[0] = Equation { gives: tempo.gives(), ..x.equation(slack.x, impulse.x) };
            equations[1] = Equation { gives: tempo.gives(), ..y.equation(slack.y, impulse.y) };
            return 2;
        }
        let speeds = self.axes.speeds(&relative, velocities[0].angular, &tempo);
        for (axis, unit) in self.axes.units(&self.levers).iter().enumerate() {
            self.axes.each.state(axis, unit.equation(speeds[axis], L::zero()), &tempo, equations);
        }
        2 * speeds.len()
    }

    #[inline(always)]
    pub fn credit(&mut self, class: u8, pass: Pass, impulses: &[L; MAX_EQUATIONS], fleeting: L) {
        if class == PIN {
            self.anchors.impulse += Vector2::new(impulses[0], impulses[1]);
        } else {
            let passing = self.axes.each.credit(pass, impulses);
            self.axes.tally = self.axes.tally + self.axes.resultant(passing) * fleeting;
        }
    }
}

impl JointWork<f32> {
    #[inline(always)]
    pub fn numbers(class: u8) -> usize {
        if class == PIN { Self::LEN - Axes::LEN } else { Self::LEN }
    }
}

impl JointWork<Row> {
    pub fn store(&self, lane: usize, joint: &mut JointData, step: &Substep) {
        let Vector2 { x, y } = &self.anchors.impulse;
        match joint.class() {
            PIN => {
                joint.loads.holding = [x.0[lane] * step.inverse_h, y.0[lane] * step.inverse_h, 0.0];
                joint.twist = self.turn[0].0[lane] + self.turn[1].0[lane];
            }
            _ => self.axes.store(lane, joint, step),
        }
    }
}

/// How fast, on average over `h` seconds, a point falls towards the centre that it circles, for each metre of radius.
/// The divisor follows the cosine's next term, and bounds the result at any spin.
#[inline(always)]
fn inward<R: Real>(spin: R, h: R) -> R {
    let square = spin * spin;
    square * h / (R::splat(2.0) + square * (h * h * R::splat(1.0 / 6.0)))
}
