//! Contacts. A manifold is solved in its own space: the bodies are read once, the points' impulses are relaxed
//! against each other as plain numbers, and their sum is applied once.
//!
//! With `n` the normal and `t`, `b` the tangents, a point at `along·t + across·b` from the origin parts at the speed
//! `v·n + along·(-ω·b) + across·(ω·t)`, where `v` and `ω` are B's motion relative to A's at the origin.

mod bounce;
mod equations;
mod friction;
mod normal;

use super::Ends;
use super::twist::{Coupling, Twist, read, write};
use plummet_core::lanes::{Lanes, Record};
use plummet_core::math::{Real, Symmetric3, Vector3};
use plummet_core::record;
use plummet_core::rigid::solver::{Column, ContactPoint, Give, PAIR, Pass, Substep};
use plummet_core::rigid::{Drift, Forces, Manifold};

record! {
    /// One point of a manifold.
    struct Spot<R> {
        along: R,
        across: R,
        own: ContactPoint<R>,
    }
}

record! {
    pub struct ContactWork<R> {
        coupling: Coupling<R>,
        normal: Vector3<R>,
        tangent: Vector3<R>,
        give: Give<R>,
        /// The speeds along the two tangents and the spin about the normal, for each unit of the same impulses.
        planar: Symmetric3<R>,
        /// Those impulses at the origin, over a substep.
        friction: Vector3<R>,
        static_friction: R,
        dynamic_friction: R,
        surface_velocity: [R; 2],
        /// What each substep adds to that, so that the bodies can turn as one about the normal.
        veer: [R; 2],
        rolling_arm: R,
        rolling: Vector3<R>,
        /// The normal impulse over the step so far.
        spent: R,
        points: [Spot<R>; 4],
        /// How fast each point parts for a unit impulse at each; see [`PAIR`].
        influences: [R; 10],
    }
}

/// The sum of the normal impulses, and where it acts.
#[derive(Clone, Copy)]
struct Pressure<R> {
    load: R,
    along: R,
    across: R,
}

impl<R: Real> Pressure<R> {
    /// The moment about the origin of a tangential impulse at the centre of pressure.
    #[inline(always)]
    fn moment_of(&self, along: R, across: R) -> R {
        self.along * across - self.across * along
    }
}

impl<R: Real> Spot<R> {
    /// Its share of a parting speed and two tilts, and theirs of its impulse.
    #[inline(always)]
    fn weights(&self) -> Vector3<R> {
        Vector3::new(R::one(), self.along, self.across)
    }
}

impl ContactWork<f32> {
    #[inline(always)]
    pub fn numbers(points: usize) -> usize {
        let single = std::mem::offset_of!(Self, points) / size_of::<f32>() + Spot::LEN;
        if points == 1 { single } else { Self::LEN }
    }
}

impl<L: Lanes> ContactWork<L> {
    #[inline(always)]
    pub fn prepare(&mut self, manifold: &Manifold<L>, drift: &Drift<L>, points: usize, mut ends: Ends, step: &Substep) {
        let axes = drift.rotation.axes();
        let tangent = manifold.normal.perpendicular();
        self.coupling = Coupling {
            levers: [turned(&axes, manifold.levers[0] + drift.moved), turned(&axes, manifold.levers[1])],
            responses: [ends[0].stance::<L>().response, ends[1].stance::<L>().response],
        };
        (self.normal, self.tangent) = (turned(&axes, manifold.normal), turned(&axes, tangent));
        self.take_material(manifold, tangent, step);
        self.foresee_turn(&read::<L>(&ends, Column::Velocity), step);

        let moved = Twist::new(drift.moved + drift.turned.cross(manifold.levers[1]), drift.turned);
        let moved = parting(&moved, manifold.normal, tangent);
        for (i, point) in self.points.iter_mut().enumerate().take(points) {
            (point.along, point.across) = (manifold.along[i], manifold.across[i]);
            let separation = manifold.separations[i] + Self::share(point, moved, points);
            point.own.start(separation, manifold.forces.normal[i], step);
        }
        self.weigh(points);
        self.spent = L::zero();

        let mut kicks = read::<L>(&ends, Column::Kick);
        self.start_warm(&manifold.forces, points, &mut kicks, step);
        write::<L>(&mut ends, Column::Kick, &kicks);
    }

    #[inline(always)]
    fn take_material(&mut self, manifold: &Manifold<L>, tangent: Vector3<L>, step: &Substep) {
        let [a, b] = &self.coupling.responses;
        let anchored = a.inverse_mass.max_element().lesser(b.inverse_mass.max_element()).at_most(L::zero());
        self.give = Give::new(anchored, manifold.restitution, step);
        (self.static_friction, self.dynamic_friction) = (manifold.static_friction, manifold.dynamic_friction);
        self.rolling_arm = manifold.rolling_arm;
        let surface = manifold.surface_velocity;
        self.surface_velocity = [surface.dot(tangent), surface.dot(manifold.normal.cross(tangent))];
    }

    /// Finds how the points and the plane answer to impulses.
    #[inline(always)]
    fn weigh(&mut self, points: usize) {
        let (normal, tangent, bitangent) = (self.normal, self.tangent, self.bitangent());
        let inertia = self.coupling.inverse_inertia();
        let (along, across) = (self.coupling.answer_to_push(tangent), self.coupling.answer_to_push(bitangent));
        self.planar = Symmetric3 {
            xx: along.linear.dot(tangent),
            yy: across.linear.dot(bitangent),
            zz: normal.dot(inertia * normal),
            xy: along.linear.dot(bitangent),
            xz: along.angular.dot(normal),
            yz: across.angular.dot(normal),
        };

        let pushed = parting(&self.coupling.answer_to_push(normal), normal, tangent);
        if points == 1 {
            (self.influences[0], self.points[0].own.mass) = (pushed.x, pushed.x.inverse_or_zero());
            return;
        }
        let rolled = inertia * tangent;
        let (yy, zz, yz) = (bitangent.dot(inertia * bitangent), tangent.dot(rolled), -bitangent.dot(rolled));
        let answers = Symmetric3 { xx: pushed.x, yy, zz, xy: pushed.y, xz: pushed.z, yz };
        for (i, entries) in PAIR.iter().enumerate().take(points) {
            let answer = answers * self.points[i].weights();
            for (j, &entry) in entries.iter().enumerate().take(i + 1) {
                self.influences[entry] = answer.dot(self.points[j].weights());
            }
            self.points[i].own.mass = self.influences[entries[i]].inverse_or_zero();
        }
    }

    /// Takes up the last step's forces, and adds what they do to `kicks`.
    #[inline(always)]
    fn start_warm(&mut self, forces: &Forces<L>, points: usize, kicks: &mut [Twist<L>; 2], step: &Substep) {
        let (h, pressure) = (L::splat(step.h), self.pressure(&self.impulses(), points));
        let (along, across) = (forces.friction.dot(self.tangent) * h, forces.friction.dot(self.bitangent()) * h);
        self.friction = Vector3::new(along, across, forces.twist * h + pressure.moment_of(along, across));
        self.rolling = forces.rolling * h;
        let normal = self.normal_wrench(Vector3::new(L::one(), pressure.along, pressure.across) * pressure.load);
        let wrench = normal + self.planar_wrench(self.friction);
        self.coupling.apply(kicks, wrench.linear, wrench.angular + self.rolling);
    }

    #[inline(always)]
    pub fn solve(&mut self, points: usize, ends: Ends, pass: Pass, step: &Substep) {
        match pass {
            Pass::Push => self.push(points, ends, step),
            Pass::Relax => self.relax(points, ends, step),
        }
    }

    #[inline(always)]
    fn push(&mut self, points: usize, mut ends: Ends, step: &Substep) {
        let mut velocities = read::<L>(&ends, Column::Velocity);
        self.keep_apart(&mut velocities, points, Pass::Push, step);
        write::<L>(&mut ends, Column::Velocity, &velocities);
    }

    #[inline(always)]
    fn follow(&mut self, points: usize, ends: &Ends) {
        let moved = self.parting(&read::<L>(ends, Column::Shift));
        for point in self.points.iter_mut().take(points) {
            point.own.separation = point.own.first_separation + Self::share(point, moved, points);
        }
    }

    #[inline(always)]
    fn relax(&mut self, points: usize, mut ends: Ends, step: &Substep) {
        self.follow(points, &ends);
        let mut velocities = read::<L>(&ends, Column::Velocity);
        self.keep_apart(&mut velocities, points, Pass::Relax, step);
        self.rub(&mut velocities, points, step);
        self.follow_turn();
        self.points.iter_mut().take(points).for_each(|point| point.own.rebound = -L::one());
        for point in self.points.iter().take(points) {
            self.spent += point.own.impulse;
        }
        write::<L>(&mut ends, Column::Velocity, &velocities);
    }

    #[inline(always)]
    pub fn forces(&self, points: usize, step: &Substep) -> Forces<L> {
        let (rate, pressure) = (L::splat(step.inverse_h), self.pressure(&self.impulses(), points));
        let mut normal = [L::zero(); 4];
        for (force, point) in normal.iter_mut().zip(&self.points).take(points) {
            *force = point.own.impulse * rate;
        }
        Forces {
            normal,
            friction: self.planar_wrench(self.friction).linear * rate,
            twist: (self.friction.z - pressure.moment_of(self.friction.x, self.friction.y)) * rate,
            rolling: self.rolling * rate,
            tag: L::zero(),
        }
    }

    #[inline(always)]
    pub fn outcome(&self, points: usize) -> [L; 2] {
        let mut gap = self.points[0].own.separation;
        for point in self.points.iter().take(points).skip(1) {
            gap = gap.lesser(point.own.separation);
        }
        [self.spent, gap]
    }

    #[inline(always)]
    fn bitangent(&self) -> Vector3<L> {
        self.normal.cross(self.tangent)
    }

    #[inline(always)]
    fn parting(&self, twists: &[Twist<L>; 2]) -> Vector3<L> {
        parting(&self.coupling.relative(twists), self.normal, self.tangent)
    }

    /// How fast one of so many `points` parts. A lone point is the origin.
    #[inline(always)]
    fn share(point: &Spot<L>, parting: Vector3<L>, points: usize) -> L {
        if points == 1 { parting.x } else { parting.x + point.along * parting.y + point.across * parting.z }
    }

    /// Those past the batch's count of points are left over from other batches.
    #[inline(always)]
    fn impulses(&self) -> [L; 4] {
        [self.points[0].own.impulse, self.points[1].own.impulse, self.points[2].own.impulse, self.points[3].own.impulse]
    }

    /// Normal impulses summed by their points' weights.
    #[inline(always)]
    fn resultant(&self, impulses: &[L; 4], points: usize) -> Vector3<L> {
        let mut sum = Vector3::zero();
        for (point, &impulse) in self.points.iter().zip(impulses).take(points) {
            sum += Vector3::new(impulse, point.along * impulse, point.across * impulse);
        }
        sum
    }

    #[inline(always)]
    fn pressure(&self, impulses: &[L; 4], points: usize) -> Pressure<L> {
        if points == 1 {
            return Pressure { load: impulses[0], along: L::zero(), across: L::zero() };
        }
        let sum = self.resultant(impulses, points);
        let share = sum.x.inverse_or_zero();
        Pressure { load: sum.x, along: sum.y * share, across: sum.z * share }
    }

    /// The impulse and the moment of a [resultant](Self::resultant).
    #[inline(always)]
    fn normal_wrench(&self, sum: Vector3<L>) -> Twist<L> {
        Twist::new(self.normal * sum.x, self.tangent * sum.z - self.bitangent() * sum.y)
    }

    /// The impulse and the moment of impulses along the tangents and about the normal.
    #[inline(always)]
    fn planar_wrench(&self, impulses: Vector3<L>) -> Twist<L> {
        Twist::new(self.tangent * impulses.x + self.bitangent() * impulses.y, self.normal * impulses.z)
    }

    #[inline(always)]
    fn apply_normal(&self, twists: &mut [Twist<L>; 2], impulses: &[L; 4], points: usize) {
        if points == 1 {
            return self.coupling.apply_at_points(twists, self.normal * impulses[0]);
        }
        let wrench = self.normal_wrench(self.resultant(impulses, points));
        self.coupling.apply(twists, wrench.linear, wrench.angular);
    }
}

/// The speed at which the origin parts, and how much faster a point does for each metre along each tangent.
#[inline(always)]
fn parting<R: Real>(relative: &Twist<R>, normal: Vector3<R>, tangent: Vector3<R>) -> Vector3<R> {
    Vector3::new(
        relative.linear.dot(normal),
        relative.angular.dot(tangent.cross(normal)),
        relative.angular.dot(tangent),
    )
}

#[inline(always)]
fn turned<R: Real>([x, y, z]: &[Vector3<R>; 3], vector: Vector3<R>) -> Vector3<R> {
    *x * vector.x + *y * vector.y + *z * vector.z
}
