//! The substeps of soft bodies that may touch each other, as one guest of the rigid solver.
//!
//! Every rule is a compliant constraint on positions (Macklin, Müller and Chentanez, "XPBD", 2016), solved in small
//! steps. Shape memory is the shape matching of Müller and others (2005).

mod contact;
mod meeting;
mod member;
mod obstacle;

pub use obstacle::Obstacle;

use super::rim::{Bounds, Rim};
use super::state::Soft;
use contact::{Contact, Pusher};
use member::Member;
use plummet_core::Vec2;
use plummet_core::math::{Real, Vec3};
use plummet_core::rigid::solver::{Host, Substep, Visit};
use plummet_core::rigid::tolerance::{FREE_REST_SPEED, REST_SPEED};

/// How often a substep goes over the constraints.
const ITERATIONS: usize = 3;

/// The points of all members, end to end. Each is from its own member's origin.
#[derive(Default)]
struct Points {
    positions: Vec<Vec2>,
    /// At the start of the substep.
    starts: Vec<Vec2>,
    velocities: Vec<Vec2>,
    /// One over the mass; zero if pinned.
    lightness: Vec<f32>,
    /// Of each point's edge and of its pull to its place in the shape: the force so far, times the substep squared.
    tensions: Vec<f32>,
    pulls: Vec<Vec2>,
    /// What this substep draws each point's edge and its place in the shape towards.
    lengths: Vec<f32>,
    goals: Vec<Vec2>,
}

/// One step's working data. It holds nothing that the next step needs.
#[derive(Default)]
pub struct Island {
    members: Vec<Member>,
    points: Points,
    /// Round the members' spans, at the start of the substep.
    boxes: Vec<Bounds>,
    /// How much each of the members' rings has been pressed to keep its area, as for `tensions`.
    pressures: Vec<f32>,
    /// Members that may touch.
    pub pairs: Vec<[usize; 2]>,
    pub obstacles: Vec<Obstacle>,
    pushers: Vec<Pusher>,
    contacts: Vec<Contact>,
    /// How far the step has got, in seconds.
    elapsed: f32,
    /// Whether it has a pin, or scenery near it.
    pub is_held: bool,
}

impl Island {
    pub fn clear(&mut self) {
        let Points { positions, starts, velocities, lightness, tensions, pulls, lengths, goals } = &mut self.points;
        [positions, starts, velocities, pulls, goals].into_iter().for_each(Vec::clear);
        [lightness, tensions, lengths, &mut self.pressures].into_iter().for_each(Vec::clear);
        self.members.clear();
        self.pairs.clear();
        self.obstacles.clear();
        self.pushers.clear();
        (self.elapsed, self.is_held) = (0.0, false);
    }

    /// Gives the new member's number.
    pub fn add(&mut self, index: u32, soft: &Soft, dt: f32) -> usize {
        let (points, form) = (&mut self.points, &soft.whole.form);
        let first_span = self.members.last().map_or(0, |last| last.spans.end);
        self.members.push(Member::new(index, &soft.whole, [points.positions.len(), first_span, self.pressures.len()]));
        self.pressures.extend(form.rings.iter().map(|_| 0.0));
        let lightness = soft.points.len() as f32 / soft.whole.feel.mass;
        for point in &soft.points {
            points.positions.push(point.position);
            points.velocities.push(point.pin.map_or(point.velocity, |pin| (pin - point.position) / dt));
            points.lightness.push(if point.pin.is_some() { 0.0 } else { lightness });
            points.tensions.push(point.tension);
            self.is_held |= point.pin.is_some();
        }
        let count = points.positions.len();
        [&mut points.starts, &mut points.pulls, &mut points.goals]
            .into_iter()
            .for_each(|list| list.resize(count, Vec2::ZERO));
        points.lengths.resize(count, 0.0);
        self.members.len() - 1
    }

    /// Adds a host, which bore this force and torque at the end of the last step.
    pub fn add_host(&mut self, load: Vec3) {
        self.pushers.push(Pusher::new(load));
    }

    /// The force and torque on each host in the last substep.
    pub fn loads(&self) -> impl Iterator<Item = Vec3> {
        self.pushers.iter().map(|pusher| pusher.load)
    }

    pub fn point_count(&self) -> usize {
        self.points.positions.len()
    }

    pub fn members(&self) -> impl Iterator<Item = u32> {
        self.members.iter().map(|member| member.index)
    }

    pub fn visit(&mut self, visit: Visit, hosts: &mut [Host], step: &Substep) {
        match visit {
            Visit::Start => {
                self.points.tensions.iter_mut().for_each(|tension| *tension *= step.h * step.h);
                self.pushers.iter().zip(hosts).for_each(|(pusher, host)| pusher.start(host, step.h));
            }
            Visit::Push => self.take_substep(hosts, step),
            Visit::Relax => {}
        }
    }

    fn take_substep(&mut self, hosts: &mut [Host], step: &Substep) {
        self.pushers.iter_mut().zip(&mut *hosts).for_each(|(pusher, host)| pusher.begin(host, step.h));
        self.boxes.clear();
        for member in &mut self.members {
            member.predict(&mut self.points, step);
            Rim::measure(&member.form, &self.points.starts[member.points.clone()], &mut self.boxes);
            member.bounds = self.boxes[member.spans.clone()].iter().fold(Bounds::EMPTY, |sum, &span| sum.union(span));
        }
        self.contacts.clear();
        self.find_meetings(step.h);
        self.find_obstacles(step.h);

        self.pressures.fill(0.0);
        for iteration in 0..ITERATIONS {
            for member in &mut self.members {
                let before = member.turning(&self.points);
                if iteration == 0 {
                    member.begin(&mut self.points, step.h);
                }
                member.keep_shape(&mut self.points, &mut self.pressures[member.rings.clone()], step.h);
                member.stray_turning += member.turning(&self.points) - before;
                if iteration + 1 == ITERATIONS {
                    member.take_back_turning(&mut self.points);
                }
            }
            self.contacts.iter_mut().for_each(|contact| contact.solve(&mut self.points, &mut self.pushers));
        }
        self.stay_behind_chains(step.h);

        self.members.iter_mut().for_each(|member| member.finish(&mut self.points, step));
        self.pushers.iter_mut().zip(hosts).for_each(|(pusher, host)| pusher.finish(host, step));
        self.elapsed += step.h;
    }

    /// Writes a member back, after a step of `dt` seconds. If its motion is not finite, it is stopped where it was
    /// instead, and this gives `false`.
    pub fn store(&self, member: usize, soft: &mut Soft, dt: f32) -> bool {
        let (Member { points: range, form, h, .. }, points) = (&self.members[member], &self.points);
        let sum = range.clone().map(|i| points.positions[i].length_squared() + points.tensions[i]).sum::<f32>();
        let (finite, mut moves) = (sum.is_finite(), 0.0);
        for (point, i) in soft.points.iter_mut().zip(range.clone()) {
            point.previous = point.position;
            (point.velocity, point.tension) = (Vec2::ZERO, 0.0);
            if finite {
                point.position = point.pin.unwrap_or(points.positions[i]);
                (point.velocity, point.tension) = (points.velocities[i], points.tensions[i] / (h * h));
            }
            moves += (point.position - point.previous).length_squared();
        }
        let speed =
            if self.is_held || !self.obstacles.is_empty() { REST_SPEED.lesser(form.size()) } else { FREE_REST_SPEED };
        // By the mean square, since one point that is pinched may tremble for ever.
        soft.whole.rested = if (moves / range.len() as f32).sqrt() > speed * dt { 0.0 } else { soft.whole.rested + dt };
        soft.recentre();
        finite
    }
}
