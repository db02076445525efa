//! Bodies between their constraints: the kick and the drift.

use super::twist::{Response, Stance, Twist};
use crate::space::Space2;
use plummet_core::check::MAX_SPEED;
use plummet_core::lanes::{LANES, Lanes, Record, gather};
use plummet_core::math::{Quaternion, Real, Rotation2, Vector2, Vector3};
use plummet_core::record;
use plummet_core::rigid::Body;
use plummet_core::rigid::solver::{Column, KickInputs, Motion, Seats, Substep, retention};
use plummet_core::rigid::tolerance::{LINK_MARGIN, STEADY_KICK, TENSION_INERTIA};

record! {
    /// What the kernels take from a [`Body`].
    struct Inputs<R> {
        velocity: Vector2<R>,
        spin: R,
        acceleration: Vector2<R>,
        torque: R,
        damping: [R; 2],
        response: Response<R>,
        reach: R,
    }
}

record! {
    pub struct BodyWork<R> {
        /// The velocity before this substep's kick, plus whatever the next kick is not to repeat.
        mark: Twist<R>,
        /// The part of the kick that waits until after the drift.
        held: Twist<R>,
        shift: Twist<R>,
        /// What a substep leaves of the linear and the angular velocity.
        retention: [R; 2],
        /// The square of the largest steady kick, in m/s.
        steady_limit: R,
        reach: R,
        joints: R,
        /// The largest tension of the step so far.
        tension: R,
        response: Response<R>,
        /// The approach velocity before the bounces.
        approach: Twist<R>,
    }
}

impl Inputs<f32> {
    #[inline(always)]
    fn new(body: &Body, step: &Substep) -> Self {
        let (velocity, spin) = (body.linear_velocity.flat(), body.angular_velocity.z);
        if !body.is_dynamic() {
            return Self { velocity, spin, ..Self::zeroed() };
        }
        let [moving, turning] = body.locks.freedom();
        let inverse_mass = moving.flat() * (1.0 / body.mass);
        // Of a flat body's moments, the one about z is the largest.
        let inertia = body.moments.z.greater(TENSION_INERTIA * step.h * step.h * body.tension);
        Self {
            velocity,
            spin,
            acceleration: (step.gravity * body.gravity_scale).scale(moving).flat()
                + body.force.flat().scale(inverse_mass),
            torque: body.torque.z,
            damping: body.damping.map(|damping| damping + step.drag),
            response: Response { inverse_mass, inverse_inertia: turning.z / inertia },
            reach: body.turning_reach.greater(body.inner_radius),
        }
    }
}

impl<L: Lanes> BodyWork<L> {
    #[inline(always)]
    pub fn load(&mut self, bodies: [&Body; LANES], mut seats: Seats<Space2>, step: &Substep) {
        let mut each = [Inputs::zeroed(); LANES];
        for (inputs, body) in each.iter_mut().zip(bodies) {
            *inputs = Inputs::new(body, step);
        }
        let (Inputs { velocity, spin, acceleration, torque, damping, response, reach }, h) =
            (gather::<Inputs<f32>, L>(each.each_ref()), L::splat(step.h));
        let kick = Twist::new(acceleration, torque * response.inverse_inertia) * h;

        (self.mark, self.shift) = (Twist::new(velocity, spin), Twist::zero());
        (self.response, self.reach, self.joints, self.tension) = (response, reach, L::zero(), L::zero());
        self.retention = [retention(damping[0] * h), retention(damping[1] * h)];
        self.steady_limit = self.size_squared(&kick) * L::splat(STEADY_KICK * STEADY_KICK);
        seats.set::<L>(Column::Velocity, &self.mark);
        seats.set::<L>(Column::Kick, &kick);
        seats.set::<L>(Column::Shift, &self.shift);
        seats.set_stance::<L>(&self.stance(Rotation2 { cos: L::one(), sin: L::zero() }));
    }

    #[inline(always)]
    fn stance(&self, turn: Rotation2<L>) -> Stance<L> {
        Stance { response: self.response, spun: self.shift.angular, travel: self.shift.linear, turn }
    }

    #[inline(always)]
    pub fn size_squared(&self, twist: &Twist<L>) -> L {
        let rim = twist.angular * self.reach;
        twist.linear.length_squared() + rim * rim
    }

    #[inline(always)]
    pub fn kick(&mut self, mut seats: Seats<Space2>, inputs: KickInputs) {
        let before = seats.get::<L>(Column::Velocity);
        let kick = before - self.mark + if inputs.pending { self.take_pending(&mut seats) } else { Twist::zero() };
        let size = self.size_squared(&kick);
        let steadiness = L::select(size.above(self.steady_limit), self.steady_limit / size, L::one());
        let steady = kick * (steadiness * L::splat(0.5));
        self.held = kick * (L::select(self.joints.above(L::zero()), L::one(), steadiness) * L::splat(0.5));

        let [linear, angular] = self.retention;
        self.mark = Twist::new(before.linear * linear, before.angular * angular).limited(MAX_SPEED);
        let velocity = (self.mark + (kick - self.held)).limited(MAX_SPEED);
        seats.set::<L>(Column::Velocity, &Twist { note: self.joints, ..velocity });
        if inputs.bouncy {
            self.approach = self.mark + steady;
            for (column, twist) in
                [(Column::Approach, self.approach), (Column::Steady, steady), (Column::Late, Twist::zero())]
            {
                seats.set::<L>(column, &twist);
            }
        }
    }

    /// Empties the kick column, and takes what the joints have noted.
    #[inline(always)]
    fn take_pending(&mut self, seats: &mut Seats<Space2>) -> Twist<L> {
        let pending = seats.get::<L>(Column::Kick);
        seats.set::<L>(Column::Kick, &Twist::zero());
        self.joints = pending.note;
        let margin = L::select(self.joints.above(L::one()), L::splat(LINK_MARGIN), L::one());
        self.tension = self.tension.greater(seats.get::<L>(Column::Shift).note * margin);
        pending
    }

    #[inline(always)]
    pub fn absorb(&mut self, mut seats: Seats<Space2>) {
        let (change, late) = (seats.get::<L>(Column::Approach) - self.approach, seats.get::<L>(Column::Late));
        (self.held, self.mark) = (self.held + late, self.mark + change);
        seats.set::<L>(Column::Velocity, &(seats.get::<L>(Column::Velocity) + (change - late)));
    }

    #[inline(always)]
    pub fn drift(&mut self, mut seats: Seats<Space2>, joints: bool, step: &Substep) {
        let (h, moving) = (L::splat(step.h), seats.get::<L>(Column::Velocity).limited(MAX_SPEED));
        let mut velocity = moving + self.held;
        self.shift = self.shift + moving * h;
        if joints {
            // The inertia rises with the tension. The angular momentum is kept: with the spin kept, energy would rise.
            let least = self.tension * h * L::splat(TENSION_INERTIA);
            let kept = L::one() / (least * self.response.inverse_inertia).greater(L::one());
            let slowing = velocity.angular * (kept - L::one());
            (velocity.angular, self.mark.angular) = (velocity.angular + slowing, self.mark.angular + slowing);
            self.response.inverse_inertia = self.response.inverse_inertia * kept;
            seats.set_stance::<L>(&self.stance(Rotation2::by(self.shift.angular)));
        }
        seats.set::<L>(Column::Velocity, &velocity);
        seats.set::<L>(Column::Shift, &self.shift);
    }

    #[inline(always)]
    pub fn unload(&self, seats: Seats<Space2>) -> Motion<L> {
        let (velocity, none) = (seats.get::<L>(Column::Velocity).limited(MAX_SPEED), L::zero());
        Motion {
            turn: Quaternion::about_z(self.shift.angular),
            travel: self.shift.linear.lifted(),
            linear_velocity: velocity.linear.lifted(),
            angular_velocity: Vector3::new(none, none, velocity.angular),
            spun: Vector3::new(none, none, self.shift.angular),
            tension: self.tension,
            spare: [none; 3],
        }
    }
}
