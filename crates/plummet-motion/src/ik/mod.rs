//! Inverse kinematics for a chain in the plane.
//!
//! A pose is a list of angles, from which the joints are laid out afresh. Lengths therefore cannot drift, and a limit
//! on bending is a clamp.

mod flex;
mod pose;
mod sweeps;

use crate::check;
use crate::digest::{digest, pack};
use plummet_core::math::Real;
use plummet_core::{Result, Vec2};
use pose::{Pose, wrapped};
use std::f32::consts::{FRAC_PI_2, PI};

const MAX_SEGMENTS: usize = 100_000;
/// A sweep that closes less than this share of the gap has stalled.
const STALLED: f32 = 0.2;

/// How an [`IkChain`] reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum IkSolver {
    /// Forward and backward reaching (Aristidou and Lasenby, 2011), which gives smooth curves.
    #[default]
    Fabrik,
    /// Cyclic coordinate descent (Wang and Chen, 1991), which turns the joints near the tip first, and so curls.
    Ccd,
}

/// Rigid segments joined end to end, which find the angles that bring their tip to a target.
#[derive(Clone, Debug)]
pub struct IkChain {
    lengths: Vec<f32>,
    pose: Pose,
    joints: Vec<Vec2>,
    solver: IkSolver,
    iterations: u32,
    tolerance: f32,
    max_bend: Option<f32>,
    max_turn: Option<f32>,
    /// Whether capped turns have yet to finish a way out of a stall, which a sweep would undo.
    flexing: bool,
    /// Room for poses that are being tried.
    trial: Pose,
    goal: Pose,
}

impl IkChain {
    /// `segments` of one `length`, in a line from `base` towards -y, which is up on a screen.
    pub fn new(base: impl Into<Vec2>, segments: usize, length: f32) -> Result<Self> {
        let lengths = vec![length; check::count("segments", segments, MAX_SEGMENTS)?];
        Self::from_headings(base.into(), lengths, std::iter::repeat(-FRAC_PI_2))
    }

    /// A chain through these joints, base first. The distances between them become its lengths.
    pub fn through(joints: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        let joints = joints.into_iter().take(MAX_SEGMENTS + 2).map(|joint| check::vector("a joint", joint.into()));
        let joints = joints.collect::<Result<Vec<_>>>()?;
        let spans = joints.windows(2).map(|ends| ends[1] - ends[0]);
        check::count("segments", spans.len(), MAX_SEGMENTS)?;
        let base = joints.first().copied().unwrap_or_default();
        Self::from_headings(base, spans.clone().map(Vec2::length).collect(), spans.map(Vec2::angle))
    }

    fn from_headings(base: Vec2, lengths: Vec<f32>, headings: impl Iterator<Item = f32>) -> Result<Self> {
        if lengths.is_empty() {
            return Err(check::invalid("a chain needs at least one segment"));
        }
        for (i, &length) in lengths.iter().enumerate() {
            check::length("the length", length).map_err(|error| error.about(format_args!("segment {i}")))?;
        }
        let mut last = 0.0;
        let bends =
            headings.take(lengths.len()).map(|heading| wrapped(heading - std::mem::replace(&mut last, heading)));
        let pose = Pose::new(bends.collect(), &lengths);
        let mut chain = Self {
            lengths,
            joints: pose.offsets.clone(),
            solver: IkSolver::default(),
            iterations: 10,
            tolerance: 1.0,
            max_bend: None,
            max_turn: None,
            flexing: false,
            trial: pose.clone(),
            goal: pose.clone(),
            pose,
        };
        chain.move_base(base).map(|()| chain)
    }

    /// Bends the chain from its present pose, with the base planted, and says whether the tip is within the tolerance of
    /// `target`. A chain that is too short points straight at it.
    pub fn reach(&mut self, target: impl Into<Vec2>) -> Result<bool> {
        let (target, base) = (check::vector("the target", target.into())?, self.base());
        for _ in 0..self.iterations {
            if self.pose.gap(target - base) <= self.tolerance || !self.improve(target - base) {
                break;
            }
        }
        self.place(Vec2::ZERO, base);
        Ok(self.tip().distance(target) <= self.tolerance)
    }

    /// One iteration towards a target that is measured from the base. Says whether another could help.
    fn improve(&mut self, target: Vec2) -> bool {
        let (gap, total) = (self.pose.gap(target), self.total_length());
        let was_flexing = std::mem::take(&mut self.flexing);
        if was_flexing || target.length() >= total {
            self.find_goal(target);
            let unfinished = self.turn_towards_goal();
            self.flexing = was_flexing && unfinished;
            return unfinished;
        }
        match self.solver {
            IkSolver::Fabrik => self.try_fabrik(target),
            IkSolver::Ccd => self.try_ccd(target),
        }
        // A chain whose turns are capped is meant to be slow, so less is asked of it.
        let expected = self.turn_limit().map_or(gap, |turn| gap.lesser(turn * total / self.lengths.len() as f32));
        let left = self.trial.gap(target);
        if left > self.tolerance && gap - left < STALLED * expected {
            self.find_goal(target);
            if self.goal.gap(target) < left {
                self.flexing = self.turn_towards_goal();
                return self.flexing;
            }
        }
        if left < gap {
            std::mem::swap(&mut self.pose, &mut self.trial);
        }
        left < gap
    }

    /// Puts the tip on `target`, and lets the rest trail behind it like a rope, base and all.
    pub fn drag(&mut self, target: impl Into<Vec2>) -> Result<()> {
        let target = check::vector("the target", target.into())?;
        self.trail(target - self.base());
        std::mem::swap(&mut self.pose, &mut self.trial);
        self.pose.lay_out(&self.lengths);
        self.place(self.pose.tip(), target);
        Ok(())
    }

    /// Carries the whole pose, unchanged, to a new base.
    pub fn move_base(&mut self, base: impl Into<Vec2>) -> Result<()> {
        self.place(Vec2::ZERO, check::vector("the base", base.into())?);
        Ok(())
    }

    /// Sets the joints so that the one at `offset` from the base is exactly at `place`.
    fn place(&mut self, offset: Vec2, place: Vec2) {
        for (joint, &own) in self.joints.iter_mut().zip(&self.pose.offsets) {
            *joint = place + (own - offset);
        }
    }

    /// From the base to the tip: one more than there are segments.
    pub fn joints(&self) -> &[Vec2] {
        &self.joints
    }

    /// The first joint.
    pub fn base(&self) -> Vec2 {
        self.joints[0]
    }

    /// The last joint.
    pub fn tip(&self) -> Vec2 {
        self.joints[self.lengths.len()]
    }

    /// Of the segments, from the base on.
    pub fn lengths(&self) -> &[f32] {
        &self.lengths
    }

    /// The farthest that the tip can be from the base.
    pub fn total_length(&self) -> f32 {
        self.lengths.iter().sum()
    }

    /// How the chain reaches.
    pub fn solver(&self) -> IkSolver {
        self.solver
    }

    /// FABRIK by default.
    pub fn set_solver(&mut self, solver: IkSolver) {
        self.solver = solver;
    }

    /// The most sweeps that one [`reach`](Self::reach) makes.
    pub fn iterations(&self) -> u32 {
        self.iterations
    }

    /// From 1 to 10,000; 10 by default.
    pub fn set_iterations(&mut self, iterations: u32) -> Result<()> {
        self.iterations = check::repeats("the iteration count", iterations, 10_000)?;
        Ok(())
    }

    /// How near the tip must come to have reached.
    pub fn tolerance(&self) -> f32 {
        self.tolerance
    }

    /// 1 by default.
    pub fn set_tolerance(&mut self, tolerance: f32) -> Result<()> {
        self.tolerance = check::within("the tolerance", tolerance, 0.0, check::MAX_COORDINATE)?;
        Ok(())
    }

    /// The largest angle between neighbouring segments. The first segment turns freely about the base.
    pub fn max_bend(&self) -> Option<f32> {
        self.max_bend
    }

    /// From 0 to π radians; none by default. Joints that are bent further open at once.
    pub fn set_max_bend(&mut self, angle: impl Into<Option<f32>>) -> Result<()> {
        self.max_bend = angle.into().map(|angle| check::within("the largest bend", angle, 0.0, PI)).transpose()?;
        let limit = self.bend_limit();
        if self.pose.bends[1..].iter().any(|bend| bend.abs() > limit) {
            self.pose.bends[1..].iter_mut().for_each(|bend| *bend = bend.within(-limit, limit));
            self.pose.lay_out(&self.lengths);
            self.place(Vec2::ZERO, self.base());
        }
        Ok(())
    }

    /// The most that [`IkSolver::Ccd`] turns a joint in one iteration.
    pub fn max_turn(&self) -> Option<f32> {
        self.max_turn
    }

    /// From 0 to π radians; none by default. A small one spreads the curl along the chain, and slows it.
    pub fn set_max_turn(&mut self, angle: impl Into<Option<f32>>) -> Result<()> {
        self.max_turn = angle.into().map(|angle| check::within("the largest turn", angle, 0.0, PI)).transpose()?;
        Ok(())
    }

    fn bend_limit(&self) -> f32 {
        self.max_bend.unwrap_or(PI)
    }

    fn turn_limit(&self) -> Option<f32> {
        self.max_turn.filter(|_| self.solver == IkSolver::Ccd)
    }

    /// A digest of the pose. The same calls give the same hash on any machine.
    pub fn hash(&self) -> u64 {
        let bends = self.pose.bends.iter().map(|bend| bend.to_bits().into());
        digest(self.joints.iter().copied().map(pack).chain(bends).chain([self.flexing.into()]))
    }
}
