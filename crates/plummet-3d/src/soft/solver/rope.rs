//! A rope's beat: one Newton step of implicit Euler, solved directly. So its stiffness does not depend on how finely it is
//! divided, nor on the load.
//!
//! It is a Cosserat rod that cannot shear: the unknowns are each point's move and, unless it is limp, each segment's
//! twist. Tension stiffens it sideways, which keeps a light rope still under a heavy load (Tournier and others, "Stable
//! constrained dynamics", 2015).

use super::band::{Band, Buffers};
use super::grip::Grip;
use super::holds::Tie;
use super::member::Member;
use super::region::Tile;
use super::{Mover, Node};
use crate::soft::form::carried;
use crate::soft::state::Rod;
use plummet_core::math::{Real, Sym3};
use plummet_core::{Quat, Vec3};
use std::f32::consts::TAU;

/// The mass or inertia of what does not give way.
const IMMOVABLE: f64 = 1e30;
/// How often a beat is solved again if a rope has snapped taut in it, or if its grips have changed.
const RETRIES: usize = 4;
/// Once it buckles, a rope is a spring that this many times its buckling load would squash flat.
const BUCKLED: f32 = 10.0;
/// No rope is quite straight. Under that load, its segments push aside at this angle.
const KINK: f32 = 0.01;
/// A segment keeps no speed of twisting. Its inertia gives it a drag instead, at this rate per second.
const TWIST_DRAG: f32 = 20.0;
/// The most radians that an end is twisted by in a beat.
const MAX_TWIST: f32 = 0.5;

pub struct Rope<'a> {
    pub member: &'a Member,
    pub nodes: &'a mut [Node],
    pub rods: &'a mut [Rod],
    /// Of each segment when it is slack.
    pub lengths: &'a [f32],
    pub ties: &'a mut [Tie],
    pub twists: &'a mut [f32; 2],
    pub movers: &'a [Mover],
    pub tiles: &'a mut [Tile],
    pub grips: &'a mut Vec<Grip>,
}

pub fn wide(vector: Vec3) -> [f64; 3] {
    vector.to_array().map(f64::from)
}

pub fn narrow(values: &[f64]) -> Vec3 {
    Vec3::new(values[0] as f32, values[1] as f32, values[2] as f32)
}

/// A body's share of its mass at a tie. Each tie takes an equal part, or together they would move it too far.
fn mass_at(tie: &Tie, mover: &Mover) -> Option<Sym3> {
    let lightness = mover.lightness_at(tie.anchor(mover)[1]).scaled(mover.ties);
    let slack = 1e-4 * (lightness.xx + lightness.yy + lightness.zz);
    (slack > 0.0).then(|| (lightness + Sym3::diagonal(Vec3::splat(slack))).inverse())
}

/// An end that is held: how far it should turn about the rope, and the inertia of what holds it.
#[derive(Clone, Copy)]
struct Clamp {
    angle: f32,
    inertia: f64,
    tie: Option<usize>,
}

impl Rope<'_> {
    pub fn solve(&mut self, buffers: &mut Buffers) {
        match self.member.feel.rigidity(&self.member.form) {
            None => self.solve_with::<3, 6>(0.0, buffers),
            Some(rigidity) => self.solve_with::<4, 11>(rigidity, buffers),
        }
    }

    /// With `D` unknowns for each point.
    fn solve_with<const D: usize, const W: usize>(&mut self, rigidity: f32, buffers: &mut Buffers) {
        let mut clamps = [None; 2];
        if D == 4 {
            (0..self.rods.len()).for_each(|rod| self.rods[rod].frame = carried(self.rods[rod].frame, self.span(rod)));
            clamps = [0, 1].map(|end| self.clamp(end));
        }
        self.grips.clear();
        self.find_grips();
        for retry in 0..=RETRIES {
            let mut band = Band::<W>::new(buffers, D * self.nodes.len());
            self.add_masses::<D, W>(&mut band);
            self.add_stretch::<D, W>(&mut band);
            if D == 4 {
                self.add_bends(&mut band, rigidity, clamps);
            }
            self.add_grips::<D, W>(&mut band);
            band.solve();
            let is_unsure =
                self.take_tensions::<D>(band.values()) | self.review_grips::<D>(band.values()) | self.find_grips();
            if !is_unsure || retry == RETRIES {
                self.credit_grips();
                return self.apply::<D>(band.values(), clamps);
            }
        }
    }

    fn span(&self, rod: usize) -> Vec3 {
        self.nodes[rod + 1].place() - self.nodes[rod].place()
    }

    fn clamp(&mut self, end: usize) -> Option<Clamp> {
        let (point, along) = (end * self.rods.len(), self.rods[end * (self.rods.len() - 1)].frame * Vec3::Y);
        let (tie, asked) =
            (self.ties.iter().position(|tie| tie.point == point), self.twists[end].within(-MAX_TWIST, MAX_TWIST));
        self.twists[end] -= asked;
        let Some(place) = tie else {
            return (self.nodes[point].lightness() == 0.0).then_some(Clamp { angle: asked, inertia: IMMOVABLE, tie });
        };
        let mover = &self.movers[self.ties[place].mover];
        let turn = mover.shift[1] - std::mem::replace(&mut self.ties[place].turned, mover.shift[1]);
        let inertia = 1.0 / f64::from(mover.ties * along.dot(mover.inverse_inertia * along)).max(1.0 / IMMOVABLE);
        Some(Clamp { angle: asked + turn.dot(along), inertia, tie: tie.filter(|_| inertia < 0.5 * IMMOVABLE) })
    }

    fn add_masses<const D: usize, const W: usize>(&self, band: &mut Band<W>) {
        let mass = f64::from(1.0 / self.member.lightness);
        let Member { feel, h, .. } = self.member;
        let inertia = 0.5 * mass * f64::from(feel.radius * feel.radius * TWIST_DRAG * h);
        for (rows, node) in band.rows().chunks_exact_mut(D).zip(&*self.nodes) {
            rows[..3].iter_mut().for_each(|row| row[0] = if node.lightness() > 0.0 { mass } else { IMMOVABLE });
            rows[3..].iter_mut().for_each(|row| row[0] = inertia);
        }
        for tie in &*self.ties {
            let (mover, first) = (&self.movers[tie.mover], D * tie.point);
            let away = wide(tie.anchor(mover)[0] - self.nodes[tie.point].place());
            for (i, axis) in Vec3::AXES.into_iter().enumerate() {
                let row = mass_at(tie, mover).map_or(wide(axis).map(|it| it * IMMOVABLE), |mass| wide(mass * axis));
                (i..3).for_each(|j| band.rows()[first + i][j - i] += row[j]);
                band.values()[first + i] += (0..3).map(|j| row[j] * away[j]).sum::<f64>();
            }
        }
    }

    fn add_stretch<const D: usize, const W: usize>(&self, band: &mut Band<W>) {
        let (square, limit) = (self.member.h * self.member.h, self.buckling_load());
        for (i, (rod, &rest)) in self.rods.iter().zip(self.lengths).enumerate() {
            let (length, along) = self.measure(i);
            let mut slope = [0.0; W];
            for (axis, part) in wide(along).into_iter().enumerate() {
                (slope[axis], slope[D + axis]) = (-part, part);
                band.link(D * i + axis, D, f64::from(rod.tension.abs() * square / length.greater(rest)));
            }
            let (strength, squeeze) = self.law(rod.tension, limit);
            band.add(D * i, slope, f64::from(strength * square / rest), f64::from(length - rest - squeeze * rest));
            if rod.tension < -0.5 * limit {
                let aside = [Vec3::X, Vec3::Z, -Vec3::X][i % 3];
                for (axis, part) in wide(rod.frame * aside * (KINK * rod.tension * square)).into_iter().enumerate() {
                    band.values()[D * i + axis] += part;
                    band.values()[D * (i + 1) + axis] -= part;
                }
            }
        }
    }

    /// Euler's, for clamped ends, and its own weight.
    fn buckling_load(&self) -> f32 {
        let Member { feel, form, .. } = self.member;
        feel.weight() + feel.rigidity(form).unwrap_or(0.0) * (TAU / form.size) * (TAU / form.size)
    }

    /// Near this tension: the tension for a strain of 1, and the strain at which there would be none.
    #[inline(always)]
    fn law(&self, tension: f32, buckling_load: f32) -> (f32, f32) {
        let (whole, buckled) = (self.member.strength, BUCKLED * buckling_load);
        if tension < -buckling_load && buckled < whole {
            (buckled, 1.0 / BUCKLED - buckling_load / whole)
        } else {
            (whole, 0.0)
        }
    }

    /// A segment's length and direction.
    #[inline(always)]
    pub fn measure(&self, rod: usize) -> (f32, Vec3) {
        let (span, length) = (self.span(rod), self.span(rod).length());
        (length, if length > 1e-12 { span * (1.0 / length) } else { self.rods[rod].frame * Vec3::Y })
    }

    /// Each joint resists the difference between the turns of its two segments, about every axis alike.
    fn add_bends<const W: usize>(&self, band: &mut Band<W>, rigidity: f32, clamps: [Option<Clamp>; 2]) {
        let (form, square) = (&self.member.form, self.member.h * self.member.h);
        for (i, (rods, rest)) in self.rods.windows(2).zip(form.frames.windows(2)).enumerate() {
            let error = rods[1].frame * (rods[0].frame * (rest[0].inverse() * rest[1])).inverse();
            let (error, lengths) =
                (error.vector() * 2f32.copysign(error.w), [form.edges[i].length, form.edges[i + 1].length]);
            let [(before, first), (after, second)] = [i, i + 1].map(|rod| self.measure(rod));
            let weight = f64::from(2.0 * rigidity * square / (lengths[0] + lengths[1]));
            for axis in Vec3::AXES {
                let (a, b) = (
                    axis.cross(first) / before.greater(0.5 * lengths[0]),
                    axis.cross(second) / after.greater(0.5 * lengths[1]),
                );
                // The middle one is summed in full precision, so that a move of the whole bends nothing.
                let ([ax, ay, az], [bx, by, bz]) = (wide(a), wide(b));
                let slope = [
                    ax,
                    ay,
                    az,
                    f64::from(-axis.dot(first)),
                    -ax - bx,
                    -ay - by,
                    -az - bz,
                    f64::from(axis.dot(second)),
                    bx,
                    by,
                    bz,
                ];
                band.add(4 * i, std::array::from_fn(|j| slope[j]), weight, f64::from(error.dot(axis)));
            }
        }
        for (rod, clamp) in
            [0, self.rods.len() - 1].into_iter().zip(clamps).filter_map(|(rod, clamp)| Some((rod, clamp?)))
        {
            band.rows()[4 * rod + 3][0] += clamp.inertia;
            band.values()[4 * rod + 3] += clamp.inertia * f64::from(clamp.angle);
        }
    }

    /// Says whether a tension has grown so much that the solve was unsafe without it, or has crossed the buckling load.
    fn take_tensions<const D: usize>(&mut self, moves: &[f64]) -> bool {
        let (limit, mut has_snapped) = (self.buckling_load(), false);
        let safe = 1.0 / (self.member.lightness * self.member.h * self.member.h);
        for (i, &rest) in self.lengths.iter().enumerate() {
            let (length, along) = self.measure(i);
            let gain: f64 = wide(along)
                .iter()
                .enumerate()
                .map(|(axis, part)| part * (moves[D * (i + 1) + axis] - moves[D * i + axis]))
                .sum();
            let (strength, squeeze) = self.law(self.rods[i].tension, limit);
            let tension = (f64::from(strength) * (f64::from(length - rest - squeeze * rest) + gain)) as f32 / rest;
            has_snapped |= (tension < -limit) != (self.rods[i].tension < -limit);
            has_snapped |= tension.abs() > 2.0 * self.rods[i].tension.abs() + 0.5 * safe * rest;
            self.rods[i].tension = tension;
        }
        has_snapped
    }

    fn apply<const D: usize>(&mut self, moves: &[f64], clamps: [Option<Clamp>; 2]) {
        for tie in &mut *self.ties {
            let mover = &self.movers[tie.mover];
            let moved = narrow(&moves[D * tie.point..]) - (tie.anchor(mover)[0] - self.nodes[tie.point].place());
            tie.push = mass_at(tie, mover).map_or(Vec3::ZERO, |mass| mass * moved);
        }
        let free = self.nodes.iter_mut().zip(moves.chunks_exact(D)).filter(|(node, _)| node.lightness() > 0.0);
        free.for_each(|(node, moved)| node.shift(narrow(moved)));
        for rod in (0..self.rods.len()).filter(|_| D == 4) {
            let twist = Quat::from_rotation_vector(Vec3::Y * moves[D * rod + 3] as f32);
            self.rods[rod].frame = carried(self.rods[rod].frame * twist, self.span(rod));
        }
        for (rod, clamp) in [0, self.rods.len() - 1].into_iter().zip(clamps) {
            let Some(Clamp { angle, inertia, tie: Some(tie) }) = clamp else { continue };
            let turn = self.rods[rod].frame * Vec3::Y * (moves[D * rod + 3] - f64::from(angle)) as f32;
            self.ties[tie].twist = turn * inertia as f32;
            self.ties[tie].turned += turn;
        }
    }
}
