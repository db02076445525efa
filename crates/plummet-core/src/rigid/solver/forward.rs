//! The kernels that are plain calls of a space's own methods. A trait cannot name methods of a record's wide form, so
//! each space has to say this for itself.

/// Goes in a space's `impl Kernels`, with the names that [`Kernels`](super::Kernels) uses in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! forward_kernels {
    () => {
        #[inline(always)]
        fn contact_numbers(points: usize) -> usize {
            Self::ContactWork::numbers(points)
        }

        #[inline(always)]
        fn joint_numbers(class: u8) -> usize {
            Self::JointWork::numbers(class)
        }

        fn joint_class(joint: &Self::Joint) -> u8 {
            joint.class()
        }

        fn is_settling((joint, bodies): JointEnds<Self::Joint>, dt: f32) -> bool {
            joint.is_settling(bodies, dt)
        }

        fn is_driven(joint: &Self::Joint) -> bool {
            joint.is_driven()
        }

        fn reset_joint(joint: &mut Self::Joint) {
            joint.loads = Record::zeroed();
            joint.mean_load = [Vec3::ZERO; 2];
            joint.twist = if joint.twist.is_finite() { joint.twist } else { 0.0 };
        }

        fn is_fragile(joint: &Self::Joint) -> bool {
            joint.is_fragile()
        }

        fn breaking_load(joint: &Self::Joint) -> [f32; 2] {
            joint.breaking_load()
        }

        fn joint_load(joint: &Self::Joint) -> [Vec3; 2] {
            joint.load()
        }

        fn joint_anchor((joint, bodies): JointEnds<Self::Joint>) -> Point {
            joint.pose(1, bodies[1]).position
        }

        fn gauge(
            (joint, bodies): JointEnds<Self::Joint>,
            stances: [&Self::Stance; 2],
            velocities: [&Self::Twist; 2],
        ) -> Gauge {
            joint.gauge(bodies, stances, velocities)
        }

        #[inline(always)]
        fn load<L: Lanes>(
            work: &mut Wide<Self::BodyWork, L>,
            bodies: [&Body; LANES],
            seats: Seats<Self>,
            step: &Substep,
        ) {
            work.load(bodies, seats, step);
        }

        #[inline(always)]
        fn jolt<L: Lanes>(work: &Wide<Self::BodyWork, L>, seats: Seats<Self>) -> L {
            work.size_squared(&seats.get::<L>($crate::rigid::solver::Column::Kick))
        }

        #[inline(always)]
        fn kick<L: Lanes>(work: &mut Wide<Self::BodyWork, L>, seats: Seats<Self>, inputs: KickInputs) {
            work.kick(seats, inputs);
        }

        #[inline(always)]
        fn absorb<L: Lanes>(work: &mut Wide<Self::BodyWork, L>, seats: Seats<Self>) {
            work.absorb(seats);
        }

        #[inline(always)]
        fn drift<L: Lanes>(work: &mut Wide<Self::BodyWork, L>, seats: Seats<Self>, joints: bool, step: &Substep) {
            work.drift(seats, joints, step);
        }

        #[inline(always)]
        fn unload<L: Lanes>(work: &mut Wide<Self::BodyWork, L>, seats: Seats<Self>) -> Motion<L> {
            work.unload(seats)
        }

        #[inline(always)]
        fn prepare_contacts<L: Lanes>(
            work: &mut Wide<Self::ContactWork, L>,
            (manifold, drift): (Manifold<L>, Drift<L>),
            points: usize,
            ends: [Seats<Self>; 2],
            step: &Substep,
        ) {
            work.prepare(&manifold, &drift, points, ends, step);
        }

        #[inline(always)]
        fn bounce<L: Lanes>(
            work: &mut Wide<Self::ContactWork, L>,
            points: usize,
            ends: [Seats<Self>; 2],
            step: &Substep,
        ) -> bool {
            work.bounce(points, ends, step)
        }

        #[inline(always)]
        fn solve_contacts<L: Lanes>(
            work: &mut Wide<Self::ContactWork, L>,
            points: usize,
            ends: [Seats<Self>; 2],
            pass: Pass,
            step: &Substep,
        ) {
            work.solve(points, ends, pass, step);
        }

        #[inline(always)]
        fn state_contacts<L: Lanes>(
            work: &mut Wide<Self::ContactWork, L>,
            points: usize,
            ends: [Seats<Self>; 2],
            pass: Pass,
            step: &Substep,
            equations: &mut [Equation<L>; MAX_EQUATIONS],
        ) -> usize {
            work.state(points, ends, pass, step, equations)
        }

        #[inline(always)]
        fn credit_contacts<L: Lanes>(
            work: &mut Wide<Self::ContactWork, L>,
            points: usize,
            impulses: &[L; MAX_EQUATIONS],
            passing: L,
        ) {
            work.credit(points, impulses, passing);
        }

        #[inline(always)]
        fn contact_outcome<L: Lanes>(work: &Wide<Self::ContactWork, L>, points: usize) -> [L; 2] {
            work.outcome(points)
        }

        #[inline(always)]
        fn contact_forces<L: Lanes>(work: &Wide<Self::ContactWork, L>, points: usize, step: &Substep) -> Forces<L> {
            work.forces(points, step)
        }

        #[inline(always)]
        fn prepare_joints<L: Lanes>(
            work: &mut Wide<Self::JointWork, L>,
            joints: [JointEnds<Self::Joint>; LANES],
            class: u8,
            step: &Substep,
        ) {
            work.prepare(&joints, class, step);
        }

        #[inline(always)]
        fn solve_joints<L: Lanes>(
            work: &mut Wide<Self::JointWork, L>,
            class: u8,
            ends: [Seats<Self>; 2],
            pass: Pass,
            step: &Substep,
        ) {
            work.solve(class, ends, pass, step);
        }

        #[inline(always)]
        fn state_joints<L: Lanes>(
            work: &mut Wide<Self::JointWork, L>,
            class: u8,
            ends: [Seats<Self>; 2],
            pass: Pass,
            step: &Substep,
            equations: &mut [Equation<L>; MAX_EQUATIONS],
        ) -> usize {
            work.state(class, ends, pass, step, equations)
        }

        #[inline(always)]
        fn credit_joints<L: Lanes>(
            work: &mut Wide<Self::JointWork, L>,
            class: u8,
            pass: Pass,
            impulses: &[L; MAX_EQUATIONS],
            fleeting: L,
        ) {
            work.credit(class, pass, impulses, fleeting);
        }

        fn store_joint(work: &Wide<Self::JointWork, Row>, lane: usize, joint: &mut Self::Joint, step: &Substep) {
            work.store(lane, joint, step);
        }
    };
}
