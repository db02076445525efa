//! Bodies between their constraints: the kick, the drift, and free spin.

use super::twist::{Response, Stance, Twist};
use crate::space::Space3;
use plummet_core::check::MAX_SPEED;
use plummet_core::lanes::{LANES, Lanes, Record, gather};
use plummet_core::math::{Quaternion, Real, Symmetric3, Vector3};
use plummet_core::rigid::Body;
use plummet_core::rigid::solver::{Column, KickInputs, Motion, Seats, Substep, retention};
use plummet_core::rigid::tolerance::{LINK_MARGIN, SLIM, STEADY_KICK, TENSION_INERTIA};
use plummet_core::{Quat, Vec3, record};

record! {
    /// What the kernels take from a [`Body`].
    struct Inputs<R> {
        linear_velocity: Vector3<R>,
        angular_velocity: Vector3<R>,
        acceleration: Vector3<R>,
        torque: Vector3<R>,
        damping: [R; 2],
        build: Build<R>,
        spare: [R; 3],
    }
}

record! {
    /// A body's mass and how it is spread.
    struct Build<R> {
        inverse_mass: Vector3<R>,
        /// The principal axes at the start of the step, and their moments in rising order.
        frame: Quaternion<R>,
        moments: Vector3<R>,
        /// 1 for each world axis that impulses can turn it about, else 0.
        turning: Vector3<R>,
        /// See [`TENSION_INERTIA`].
        least_moment: R,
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
        turn: Quaternion<R>,
        /// From the axes that contacts see to the world's; see [`SLIM`].
        swing: Quaternion<R>,
        joints: R,
        /// What a substep leaves of the linear and the angular velocity.
        retention: [R; 2],
        /// The square of the largest steady kick, in m/s.
        steady_limit: R,
        /// The largest tension of the step so far.
        tension: R,
        build: Build<R>,
        /// The approach velocity before the bounces.
        approach: Twist<R>,
    }
}

impl Inputs<f32> {
    #[inline(always)]
    fn new(body: &Body, step: &Substep) -> Self {
        let (linear_velocity, angular_velocity) = (body.linear_velocity, body.angular_velocity);
        if !body.is_dynamic() {
            let build = Build { frame: Quat::IDENTITY, moments: Vec3::ONE, ..Build::zeroed() };
            return Self { linear_velocity, angular_velocity, build, ..Self::zeroed() };
        }
        let [moving, turning] = body.locks.freedom();
        let inverse_mass = moving * (1.0 / body.mass);
        Self {
            linear_velocity,
            angular_velocity,
            acceleration: (step.gravity * body.gravity_scale).scale(moving) + body.force.scale(inverse_mass),
            torque: body.torque,
            damping: [body.damping[0] + step.drag, body.damping[1] + step.drag],
            build: Build {
                inverse_mass,
                frame: body.rotation * body.principal_axes,
                moments: body.moments,
                turning,
                least_moment: if body.tension > 0.0 { least_moment(body, step) } else { 0.0 },
                reach: body.turning_reach.greater(body.inner_radius),
            },
            spare: [0.0; 3],
        }
    }
}

/// Of a body that joints pull on.
#[inline(always)]
fn least_moment(body: &Body, step: &Substep) -> f32 {
    let axis = body.rotation * (body.principal_axes * Vec3::X);
    let swing = body.angular_velocity.cross(axis) * (step.h * step.count as f32);
    (TENSION_INERTIA * step.h * step.h * body.tension)
        .greater(body.moments.y * swing.length_squared().lesser(0.25 * SLIM))
}

impl<L: Lanes> Build<L> {
    #[inline(always)]
    fn stiffened_moments(&self) -> Vector3<L> {
        self.moments.max(Vector3::splat(self.least_moment))
    }

    #[inline(always)]
    fn turns_freely(&self) -> L::Mask {
        self.turning.min_element().above(L::zero())
    }

    /// With the principal axes at `frame`.
    #[inline(always)]
    fn response(&self, frame: Quaternion<L>) -> Response<L> {
        let (moments, free) = (self.stiffened_moments(), self.turns_freely());
        let inverses = Vector3::new(L::one() / moments.x, L::one() / moments.y, L::one() / moments.z);
        let mut inverse_inertia = Symmetric3::from_principal(Vector3::select(free, inverses, Vector3::zero()), frame);
        let hinged = !free & self.turning.max_element().above(L::zero());
        if L::any(hinged) {
            let within = Symmetric3::from_principal(moments, frame).inverse_within(self.turning);
            inverse_inertia = inverse_inertia + within.scaled(L::one().only(hinged));
        }
        Response { inverse_mass: self.inverse_mass, inverse_inertia }
    }
}

impl<L: Lanes> BodyWork<L> {
    #[inline(always)]
    pub fn load(&mut self, bodies: [&Body; LANES], mut seats: Seats<Space3>, step: &Substep) {
        let mut inputs = [Inputs::zeroed(); LANES];
        for (inputs, body) in inputs.iter_mut().zip(bodies) {
            *inputs = Inputs::new(body, step);
        }
        let inputs = gather::<Inputs<f32>, L>(inputs.each_ref());
        let (h, response) = (L::splat(step.h), inputs.build.response(inputs.build.frame));
        let kick = Twist::new(inputs.acceleration, response.inverse_inertia * inputs.torque) * h;

        self.build = inputs.build;
        self.mark = Twist::new(inputs.linear_velocity, inputs.angular_velocity);
        (self.shift, self.tension) = (Twist::zero(), L::zero());
        self.turn = Quaternion::from_parts(Vector3::zero(), L::one());
        (self.swing, self.joints) = (self.turn, L::zero());
        self.retention = [retention(inputs.damping[0] * h), retention(inputs.damping[1] * h)];
        self.steady_limit = self.size_squared(&kick) * L::splat(STEADY_KICK * STEADY_KICK);
        seats.set::<L>(Column::Velocity, &self.mark);
        seats.set::<L>(Column::Kick, &kick);
        seats.set_stance::<L>(&Stance { response, travel: Vector3::zero(), turn: self.turn });
    }

    #[inline(always)]
    pub fn size_squared(&self, twist: &Twist<L>) -> L {
        twist.linear.length_squared() + (twist.angular * self.build.reach).length_squared()
    }

    #[inline(always)]
    pub fn kick(&mut self, mut seats: Seats<Space3>, inputs: KickInputs) {
        let before = seats.get::<L>(Column::Velocity);
        let mut kick = before - self.mark;
        if inputs.pending {
            let pending = seats.get::<L>(Column::Kick);
            seats.set::<L>(Column::Kick, &Twist::zero());
            let margin = L::select(pending.joints.above(L::one()), L::splat(LINK_MARGIN), L::one());
            (kick, self.joints, self.tension) =
                (kick + pending, pending.joints, self.tension.greater(pending.tension * margin));
        }
        let size = self.size_squared(&kick);
        let steadiness = L::select(size.above(self.steady_limit), self.steady_limit / size, L::one());
        self.held = kick * (L::select(self.joints.above(L::zero()), L::one(), steadiness) * L::splat(0.5));
        self.mark =
            Twist::new(before.linear * self.retention[0], before.angular * self.retention[1]).limited(MAX_SPEED);
        let velocity = (self.mark + (kick - self.held)).limited(MAX_SPEED);
        seats.set::<L>(Column::Velocity, &Twist { joints: self.joints, ..velocity });
        if inputs.bouncy {
            let steady = kick * (steadiness * L::splat(0.5));
            self.approach = self.mark + steady;
            seats.set::<L>(Column::Approach, &self.approach);
            seats.set::<L>(Column::Steady, &steady);
            seats.set::<L>(Column::Late, &Twist::zero());
        }
    }

    #[inline(always)]
    pub fn absorb(&mut self, mut seats: Seats<Space3>) {
        let (change, late) = (seats.get::<L>(Column::Approach) - self.approach, seats.get::<L>(Column::Late));
        let velocity = seats.get::<L>(Column::Velocity) + (change - late);
        seats.set::<L>(Column::Velocity, &velocity);
        (self.held, self.mark) = (self.held + late, self.mark + change);
    }

    #[inline(always)]
    pub fn drift(&mut self, mut seats: Seats<Space3>, joints: bool, step: &Substep) {
        let h = L::splat(step.h);
        let mut velocity = seats.get::<L>(Column::Velocity).limited(MAX_SPEED);
        self.shift = self.shift + velocity * h;
        let spin = self.turn_for(velocity.angular, h);
        self.mark.angular += spin - velocity.angular;
        velocity.angular = spin;
        velocity = velocity + self.held;
        if joints {
            let slowing = self.stiffen(velocity.angular, h);
            (velocity.angular, self.mark.angular) = (velocity.angular + slowing, self.mark.angular + slowing);
        }
        seats.set::<L>(Column::Velocity, &velocity);
        seats.set::<L>(Column::Shift, &self.shift);
        if joints {
            let response = self.build.response(self.turn * self.build.frame);
            seats.set_stance::<L>(&Stance { response, travel: self.shift.linear, turn: self.turn });
        }
    }

    /// Raises the least moment to match the tension. Gives the change in spin that keeps the angular momentum: with the
    /// spin kept instead, each rise would add energy.
    #[inline(always)]
    fn stiffen(&mut self, spin: Vector3<L>, h: L) -> Vector3<L> {
        let before = self.build.stiffened_moments();
        self.build.least_moment = self.build.least_moment.greater(self.tension * h * L::splat(TENSION_INERTIA));
        let (after, frame) = (self.build.stiffened_moments(), self.turn * self.build.frame);
        let rise = after - before;
        if !L::any(rise.x.above(L::zero())) {
            return Vector3::zero();
        }
        let lost = Vector3::new(rise.x / after.x, rise.y / after.y, rise.z / after.z);
        (frame * (frame.inverse() * -spin).scale(lost)).scale(self.build.turning)
    }

    /// [`BodyWork::spin_freely`], in the axes that contacts see.
    #[inline(always)]
    fn turn_for(&mut self, spin: Vector3<L>, h: L) -> Vector3<L> {
        let Build { moments, frame, .. } = self.build;
        let slim =
            moments.x.below(moments.y * L::splat(SLIM)) & self.joints.at_most(L::zero()) & self.build.turns_freely();
        let (any, axis) = (L::any(slim), frame.axes()[0]);
        let spin = self.spin_freely(if any { self.swing * spin } else { spin }, h);
        if !any {
            return spin;
        }
        let (before, after) = (self.swing * axis, self.turn * axis);
        let sine = Vector3::select(slim, before.cross(after), Vector3::zero());
        let arc = Quaternion::from_parts(sine, (L::one() + before.dot(after)).greater(L::splat(1e-3)));
        self.swing = (arc * self.swing).normalize();
        self.swing.inverse() * spin
    }

    /// Turns the body for `h` seconds with its angular momentum kept, and gives its new angular velocity.
    ///
    /// The energy is split into that of a ball with the middle moment and a term for each other axis. Each part is a
    /// plain turn, so the error in energy stays bounded (Dullweber, Leimkuhler and McLachlan, 1997).
    #[inline(always)]
    fn spin_freely(&mut self, spin: Vector3<L>, h: L) -> Vector3<L> {
        let moments = self.build.stiffened_moments();
        let uneven = self.build.turns_freely() & moments.z.above(moments.x * L::splat(1.0001));
        if !L::any(uneven) {
            self.turn = Quaternion::from_rotation_vector(spin * h) * self.turn;
            return spin;
        }
        let least = L::select(uneven, moments.x / moments.y, L::one());
        let most = L::select(uneven, moments.z / moments.y, L::one());
        let (over_least, over_most) = (L::one() / least, L::one() / most);
        let frame = (self.turn * self.build.frame).normalize();
        // The angular momentum over the middle moment, in the principal axes.
        let start = (frame.inverse() * spin).scale(Vector3::new(least, L::one(), most));

        let about_x = (over_least - L::one()) * h * L::splat(0.5);
        let first = Quaternion::from_rotation_vector(Vector3::new(start.x * about_x, L::zero(), L::zero()));
        let momentum = first.inverse() * start;
        let about_z = (over_most - L::one()) * h;
        let second = Quaternion::from_rotation_vector(Vector3::new(L::zero(), L::zero(), momentum.z * about_z));
        let momentum = second.inverse() * momentum;
        let third = Quaternion::from_rotation_vector(Vector3::new(momentum.x * about_x, L::zero(), L::zero()));
        let momentum = third.inverse() * momentum;

        let own = Quaternion::from_rotation_vector(start * h) * (first * second * third);
        self.turn = Quaternion::from_parts(frame * own.vector(), own.w) * self.turn;
        let after = (frame * own).normalize() * momentum.scale(Vector3::new(over_least, L::one(), over_most));
        Vector3::select(uneven, after, spin)
    }

    #[inline(always)]
    pub fn unload(&self, seats: Seats<Space3>) -> Motion<L> {
        let velocity = seats.get::<L>(Column::Velocity).limited(MAX_SPEED);
        Motion {
            turn: self.turn,
            travel: self.shift.linear,
            linear_velocity: velocity.linear,
            angular_velocity: self.swing * velocity.angular,
            spun: self.shift.angular,
            tension: self.tension,
            spare: [L::zero(); 3],
        }
    }
}
